package dev.cortado.dataframe.internal.ops;

import static dev.cortado.dataframe.internal.catalyst.Expressions.deriveAll;
import static dev.cortado.dataframe.internal.catalyst.Expressions.where;
import static org.apache.spark.sql.functions.lit;

import dev.cortado.dataframe.internal.base.FrameException;
import dev.cortado.dataframe.internal.model.Field;
import dev.cortado.dataframe.internal.model.LogicalFrame;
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

  /**
   * The function gives a {@link LogicalFrame}, whose rows follow the group's keys, or one value.
   */
  public static LogicalFrame apply(
      Grouping groups, Function<LogicalFrame, @Nullable Object> function) {
    LogicalFrame members = groups.members();
    Grouping grouping = new Grouping(members, groups.labelledKeys(), false, groups.sorted(), null);
    LogicalFrame distinct = grouping.aggregate(none -> List.of());
    List<Row> keys =
        Collect.atMost(
            distinct,
            MOST_GROUPS,
            "apply calls its function once for each group, and there are more than %,d. Use agg,"
                    .formatted(MOST_GROUPS)
                + " transform, head or rank, which handle all groups at once.");
    List<LogicalFrame> frames = new ArrayList<>();
    List<@Nullable Object> values = new ArrayList<>();
    for (Row key : keys) {
      Object result = function.apply(where(members, matching(grouping, key), grouping.keyExprs()));
      if (result instanceof LogicalFrame frame) {
        frames.add(withKeys(frame, grouping.keys(), key));
      } else {
        values.add(result);
      }
    }
    if (!frames.isEmpty() && !values.isEmpty()) {
      throw new FrameException(
          "The function of apply must give a frame for every group, or for none.");
    }
    return frames.isEmpty() ? ofValues(distinct, keys, values) : Reshaping.concat(frames);
  }

  private static Column matching(Grouping grouping, Row key) {
    Column all = lit(true);
    for (int k = 0; k < key.size(); k++) {
      all =
          all.and(
              grouping
                  .keyExprs()
                  .get(k)
                  .value()
                  .eqNullSafe(Scalars.column(Collect.toJava(key.get(k)))));
    }
    return all;
  }

  private static LogicalFrame withKeys(LogicalFrame frame, List<Field> keys, Row values) {
    List<String> names = keys.stream().map(Field::name).toList();
    List<Column> constants = new ArrayList<>();
    for (Field key : keys) {
      constants.add(Scalars.column(Collect.toJava(values.get(constants.size()))).cast(key.type()));
    }
    List<Field> fields = LogicalFrame.named(names, deriveAll(frame, constants, List.of()));
    frame.fields().stream().filter(field -> !names.contains(field.name())).forEach(fields::add);
    return frame.with(fields);
  }

  private static LogicalFrame ofValues(
      LogicalFrame distinct, List<Row> keys, List<@Nullable Object> values) {
    List<String> names = new ArrayList<>(distinct.names());
    List<List<@Nullable Object>> columns = new ArrayList<>();
    for (int k = 0; k < names.size(); k++) {
      List<@Nullable Object> column = new ArrayList<>();
      for (Row key : keys) {
        column.add(Collect.toJava(key.get(k)));
      }
      columns.add(column);
    }
    names.add("value");
    columns.add(values);
    return Literals.frame(distinct.session(), names, columns);
  }
}
