package dev.cortado.dataframe.ops;

import static org.apache.spark.sql.functions.lit;

import dev.cortado.dataframe.FrameException;
import dev.cortado.dataframe.plan.Field;
import dev.cortado.dataframe.plan.Table;
import dev.cortado.dataframe.plan.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/** Calls a Java function for each group, on the driver, and puts its results together. */
public final class GroupCalls {
  private static final int MOST_GROUPS = 1_000;

  private GroupCalls() {}

  /** The function gives a {@link Table}, whose rows follow the group's keys, or one value. */
  public static Table apply(Grouping groups, Function<Table, @Nullable Object> function) {
    Table members = groups.members();
    Grouping grouping = new Grouping(members, groups.labelledKeys(), false, groups.sorted(), null);
    Table distinct = grouping.aggregate(none -> List.of());
    List<Row> keys =
        Fetch.atMost(
            distinct,
            MOST_GROUPS,
            "apply calls its function once for each group, and there are more than %,d. Use agg,"
                    .formatted(MOST_GROUPS)
                + " transform, head or rank, which handle all groups at once.");
    List<Table> tables = new ArrayList<>();
    List<@Nullable Object> values = new ArrayList<>();
    for (Row key : keys) {
      Object result = function.apply(members.where(matching(grouping, key), grouping.keyTerms()));
      if (result instanceof Table table) {
        tables.add(withKeys(table, grouping.keys(), key));
      } else {
        values.add(result);
      }
    }
    if (!tables.isEmpty() && !values.isEmpty()) {
      throw new FrameException(
          "The function of apply must give a frame for every group, or for none.");
    }
    return tables.isEmpty() ? ofValues(distinct, keys, values) : Reshaping.concat(tables);
  }

  private static Column matching(Grouping grouping, Row key) {
    Column all = lit(true);
    for (int k = 0; k < key.size(); k++) {
      all =
          all.and(
              grouping
                  .keyTerms()
                  .get(k)
                  .value()
                  .eqNullSafe(Scalars.column(Fetch.toJava(key.get(k)))));
    }
    return all;
  }

  private static Table withKeys(Table table, List<Field> keys, Row values) {
    List<String> names = keys.stream().map(Field::name).toList();
    List<Column> constants = new ArrayList<>();
    for (Field key : keys) {
      constants.add(Scalars.column(Fetch.toJava(values.get(constants.size()))).cast(key.type()));
    }
    List<Field> fields = Table.named(names, Term.all(table.rows(), List.of(), constants));
    table.fields().stream().filter(field -> !names.contains(field.name())).forEach(fields::add);
    return table.with(fields);
  }

  private static Table ofValues(Table distinct, List<Row> keys, List<@Nullable Object> values) {
    List<String> names = new ArrayList<>(distinct.names());
    List<List<@Nullable Object>> columns = new ArrayList<>();
    for (int k = 0; k < names.size(); k++) {
      List<@Nullable Object> column = new ArrayList<>();
      for (Row key : keys) {
        column.add(Fetch.toJava(key.get(k)));
      }
      columns.add(column);
    }
    names.add("value");
    columns.add(values);
    return Table.of(Literals.dataset(distinct.rows().session(), names, columns));
  }
}
