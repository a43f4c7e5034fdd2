package dev.cortado.dataframe.internal.ops;

import static dev.cortado.dataframe.internal.catalyst.Expressions.derive;
import static dev.cortado.dataframe.internal.catalyst.Expressions.deriveAll;
import static dev.cortado.dataframe.internal.catalyst.Expressions.ordinal;
import static org.apache.spark.sql.functions.array;
import static org.apache.spark.sql.functions.get;
import static org.apache.spark.sql.functions.lit;

import dev.cortado.dataframe.internal.base.FrameException;
import dev.cortado.dataframe.internal.base.Types;
import dev.cortado.dataframe.internal.catalyst.Operator;
import dev.cortado.dataframe.internal.catalyst.Unions;
import dev.cortado.dataframe.internal.model.ColumnExpr;
import dev.cortado.dataframe.internal.model.Field;
import dev.cortado.dataframe.internal.model.LogicalFrame;
import dev.cortado.dataframe.internal.model.Order;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;

/** Making a frame longer: {@code concat}, {@code melt} and {@code explode}. */
public final class Reshaping {
  private Reshaping() {}

  /** The frames end to end, their columns matched by name. */
  public static LogicalFrame concat(List<LogicalFrame> frames) {
    if (frames.isEmpty()) {
      throw new FrameException("concat needs at least one frame.");
    }
    Map<String, DataType> types = new LinkedHashMap<>();
    for (LogicalFrame frame : frames) {
      frame.fields().forEach(field -> types.merge(field.name(), field.type(), Types::common));
    }
    return Unions.of(frames.stream().map(frame -> conformed(frame, types)).toList());
  }

  private static LogicalFrame conformed(LogicalFrame frame, Map<String, DataType> types) {
    List<String> present = frame.names();
    List<Column> columns = new ArrayList<>();
    types.forEach(
        (name, type) -> {
          Field field = present.contains(name) ? frame.field(name) : null;
          columns.add(
              field == null
                  ? lit(null).cast(type)
                  : Casts.widen(field.expr().column(), field.type(), type));
        });
    return frame.with(
        LogicalFrame.named(List.copyOf(types.keySet()), deriveAll(frame, columns, frame.exprs())));
  }

  public static LogicalFrame melt(
      LogicalFrame frame,
      List<Field> ids,
      List<Field> values,
      String variableName,
      String valueName) {
    if (values.isEmpty()) {
      throw new FrameException("melt has no columns left to stack. Name fewer as identifiers.");
    }
    if (ids.stream().anyMatch(id -> List.of(variableName, valueName).contains(id.name()))) {
      throw new FrameException(
          "melt makes the columns \"%s\" and \"%s\", but an identifier has one of those names. Use"
                  .formatted(variableName, valueName)
              + " melt(o -> o.idVars(...).varName(...).valueName(...)).");
    }
    LogicalFrame stacked = stack(frame, ids, values);
    ColumnExpr index = stacked.expr(ids.size());
    Column names = lit(values.stream().map(Field::name).toArray(String[]::new));
    List<Field> fields =
        LogicalFrame.named(ids.stream().map(Field::name).toList(), stacked.exprs());
    fields.add(new Field(variableName, derive(stacked, get(names, index.column()), index)));
    fields.add(new Field(valueName, stacked.expr(ids.size() + 1)));
    return stacked.with(fields);
  }

  /**
   * A row for each value: the identifiers, the value's column number, it, and its row's ordinal.
   */
  static LogicalFrame stack(LogicalFrame frame, List<Field> ids, List<Field> values) {
    DataType type = values.stream().map(Field::type).reduce(DataTypes.NullType, Types::common);
    Column all =
        array(
            values.stream()
                .map(f -> Casts.widen(f.expr().column(), f.type(), type))
                .toArray(Column[]::new));
    List<ColumnExpr> exprs = new ArrayList<>(ids.stream().map(Field::expr).toList());
    exprs.add(derive(frame, all, values.stream().map(Field::expr).toArray(ColumnExpr[]::new)));
    exprs.add(ordinal(frame));
    LogicalFrame stacked =
        Operator.generate(frame.numbered("c", exprs), ids.size(), functions::posexplode);
    return stacked.with(
        Order.unique(List.of(stacked.expr(ids.size()), stacked.expr(ids.size() + 2))));
  }

  /** A row for each item of a list; an empty or missing list gives one row with a missing value. */
  public static LogicalFrame explode(LogicalFrame frame, Field field) {
    if (!(field.type() instanceof ArrayType)) {
      throw new FrameException(
          "explode needs lists, but got "
              + field.describe()
              + ". For text, use str().split first.");
    }
    return Operator.generate(frame, frame.fields().indexOf(field), functions::explode_outer)
        .named(frame.names());
  }
}
