package dev.cortado.dataframe.internal.ops;

import static org.apache.spark.sql.functions.array;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.explode_outer;
import static org.apache.spark.sql.functions.get;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.posexplode;

import dev.cortado.dataframe.internal.base.FrameException;
import dev.cortado.dataframe.internal.base.Types;
import dev.cortado.dataframe.internal.catalyst.ColumnExpr;
import dev.cortado.dataframe.internal.catalyst.LogicalFrame;
import dev.cortado.dataframe.internal.catalyst.NamedColumn;
import dev.cortado.dataframe.internal.catalyst.Order;
import dev.cortado.dataframe.internal.catalyst.Unions;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;

/** Making a table longer: {@code concat}, {@code melt} and {@code explode}. */
public final class Reshaping {
  private Reshaping() {}

  /** The tables end to end, their columns matched by name. */
  public static LogicalFrame concat(List<LogicalFrame> tables) {
    if (tables.isEmpty()) {
      throw new FrameException("concat needs at least one frame.");
    }
    Map<String, DataType> types = new LinkedHashMap<>();
    for (LogicalFrame table : tables) {
      table.fields().forEach(field -> types.merge(field.name(), field.type(), Types::common));
    }
    return Unions.of(tables.stream().map(table -> conformed(table, types)).toList());
  }

  private static LogicalFrame conformed(LogicalFrame table, Map<String, DataType> types) {
    List<String> present = table.names();
    List<Column> columns = new ArrayList<>();
    types.forEach(
        (name, type) -> {
          NamedColumn field = present.contains(name) ? table.field(name) : null;
          columns.add(
              field == null
                  ? lit(null).cast(type)
                  : Casts.widen(field.term().column(), field.type(), type));
        });
    return table.with(
        LogicalFrame.named(
            List.copyOf(types.keySet()), ColumnExpr.all(table.rows(), table.terms(), columns)));
  }

  public static LogicalFrame melt(
      LogicalFrame table,
      List<NamedColumn> ids,
      List<NamedColumn> values,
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
    LogicalFrame stacked = stack(table, ids, values);
    ColumnExpr index = stacked.term(ids.size());
    Column names = lit(values.stream().map(NamedColumn::name).toArray(String[]::new));
    List<NamedColumn> fields =
        LogicalFrame.named(ids.stream().map(NamedColumn::name).toList(), stacked.terms());
    fields.add(new NamedColumn(variableName, stacked.derive(get(names, index.column()), index)));
    fields.add(new NamedColumn(valueName, stacked.term(ids.size() + 1)));
    return stacked.with(fields);
  }

  /**
   * A row for each value: the identifiers, the value's column number, it, and its row's ordinal.
   */
  static LogicalFrame stack(LogicalFrame table, List<NamedColumn> ids, List<NamedColumn> values) {
    DataType type =
        values.stream().map(NamedColumn::type).reduce(DataTypes.NullType, Types::common);
    Column all =
        array(
            values.stream()
                .map(f -> Casts.widen(f.term().column(), f.type(), type))
                .toArray(Column[]::new));
    List<ColumnExpr> terms = new ArrayList<>(ids.stream().map(NamedColumn::term).toList());
    terms.add(ColumnExpr.of(table.rows(), values.stream().map(NamedColumn::term).toList(), all));
    terms.add(table.ordinal());
    LogicalFrame source = table.numbered("c", terms);
    Column[] columns = source.names().stream().map(name -> col(name)).toArray(Column[]::new);
    columns[ids.size()] = posexplode(columns[ids.size()]);
    LogicalFrame stacked = LogicalFrame.of(source.unordered().select(columns));
    return stacked.with(
        Order.unique(List.of(stacked.term(ids.size()), stacked.term(ids.size() + 2))));
  }

  /** A row for each item of a list; an empty or missing list gives one row with a missing value. */
  public static LogicalFrame explode(LogicalFrame table, NamedColumn field) {
    if (!(field.type() instanceof ArrayType)) {
      throw new FrameException(
          "explode needs lists, but got "
              + field.describe()
              + ". For text, use str().split first.");
    }
    LogicalFrame source = table.numbered("c", table.terms());
    Column[] columns = source.names().stream().map(name -> col(name)).toArray(Column[]::new);
    int index = table.fields().indexOf(field);
    columns[index] = explode_outer(columns[index]);
    return LogicalFrame.of(source.ordered().select(columns)).named(table.names());
  }
}
