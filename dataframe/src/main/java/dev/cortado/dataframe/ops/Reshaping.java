package dev.cortado.dataframe.ops;

import static org.apache.spark.sql.functions.array;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.explode_outer;
import static org.apache.spark.sql.functions.get;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.posexplode;

import dev.cortado.dataframe.FrameException;
import dev.cortado.dataframe.plan.Field;
import dev.cortado.dataframe.plan.Order;
import dev.cortado.dataframe.plan.Table;
import dev.cortado.dataframe.plan.Term;
import dev.cortado.dataframe.plan.Types;
import dev.cortado.dataframe.plan.Unions;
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
  public static Table concat(List<Table> tables) {
    if (tables.isEmpty()) {
      throw new FrameException("concat needs at least one frame.");
    }
    Map<String, DataType> types = new LinkedHashMap<>();
    for (Table table : tables) {
      table.fields().forEach(field -> types.merge(field.name(), field.type(), Types::common));
    }
    return Unions.of(tables.stream().map(table -> conformed(table, types)).toList());
  }

  private static Table conformed(Table table, Map<String, DataType> types) {
    List<String> present = table.names();
    List<Column> columns = new ArrayList<>();
    types.forEach(
        (name, type) -> {
          Field field = present.contains(name) ? table.field(name) : null;
          columns.add(
              field == null
                  ? lit(null).cast(type)
                  : Casts.widen(field.term().column(), field.type(), type));
        });
    return table.with(
        Table.named(List.copyOf(types.keySet()), Term.all(table.rows(), table.terms(), columns)));
  }

  public static Table melt(
      Table table, List<Field> ids, List<Field> values, String variableName, String valueName) {
    if (values.isEmpty()) {
      throw new FrameException("melt has no columns left to stack. Name fewer as identifiers.");
    }
    if (ids.stream().anyMatch(id -> List.of(variableName, valueName).contains(id.name()))) {
      throw new FrameException(
          "melt makes the columns \"%s\" and \"%s\", but an identifier has one of those names. Use"
                  .formatted(variableName, valueName)
              + " melt(o -> o.idVars(...).varName(...).valueName(...)).");
    }
    Table stacked = stack(table, ids, values);
    Term index = stacked.term(ids.size());
    Column names = lit(values.stream().map(Field::name).toArray(String[]::new));
    List<Field> fields = Table.named(ids.stream().map(Field::name).toList(), stacked.terms());
    fields.add(new Field(variableName, stacked.derive(get(names, index.column()), index)));
    fields.add(new Field(valueName, stacked.term(ids.size() + 1)));
    return stacked.with(fields);
  }

  /**
   * A row for each value: the identifiers, the value's column number, it, and its row's ordinal.
   */
  static Table stack(Table table, List<Field> ids, List<Field> values) {
    DataType type = values.stream().map(Field::type).reduce(DataTypes.NullType, Types::common);
    Column all =
        array(
            values.stream()
                .map(f -> Casts.widen(f.term().column(), f.type(), type))
                .toArray(Column[]::new));
    List<Term> terms = new ArrayList<>(ids.stream().map(Field::term).toList());
    terms.add(Term.of(table.rows(), values.stream().map(Field::term).toList(), all));
    terms.add(table.ordinal());
    Table source = table.numbered("c", terms);
    Column[] columns = source.names().stream().map(name -> col(name)).toArray(Column[]::new);
    columns[ids.size()] = posexplode(columns[ids.size()]);
    Table stacked = Table.of(source.unordered().select(columns));
    return stacked.with(
        Order.unique(List.of(stacked.term(ids.size()), stacked.term(ids.size() + 2))));
  }

  /** A row for each item of a list; an empty or missing list gives one row with a missing value. */
  public static Table explode(Table table, Field field) {
    if (!(field.type() instanceof ArrayType)) {
      throw new FrameException(
          "explode needs lists, but got "
              + field.describe()
              + ". For text, use str().split first.");
    }
    Table source = table.numbered("c", table.terms());
    Column[] columns = source.names().stream().map(name -> col(name)).toArray(Column[]::new);
    int index = table.fields().indexOf(field);
    columns[index] = explode_outer(columns[index]);
    return Table.of(source.ordered().select(columns)).named(table.names());
  }
}
