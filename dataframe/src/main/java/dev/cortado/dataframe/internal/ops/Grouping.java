package dev.cortado.dataframe.internal.ops;

import static dev.cortado.dataframe.internal.catalyst.Expressions.derive;
import static dev.cortado.dataframe.internal.catalyst.Expressions.where;
import static dev.cortado.dataframe.internal.catalyst.Expressions.wherePresent;

import dev.cortado.dataframe.internal.base.FrameException;
import dev.cortado.dataframe.internal.catalyst.Operator;
import dev.cortado.dataframe.internal.model.Aggregation;
import dev.cortado.dataframe.internal.model.ColumnExpr;
import dev.cortado.dataframe.internal.model.Field;
import dev.cortado.dataframe.internal.model.LogicalFrame;
import dev.cortado.dataframe.internal.model.Order;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.functions;
import org.jspecify.annotations.Nullable;

/**
 * A frame's rows in groups.
 *
 * @param sorted whether groups come in the order of their keys, or else as first seen
 * @param periods present if the last key is a period of {@code resample}
 */
public record Grouping(
    LogicalFrame frame,
    List<Field> keys,
    boolean dropna,
    boolean sorted,
    @Nullable Periods periods) {
  public Grouping {
    if (keys.isEmpty()) {
      throw new FrameException("groupBy needs a column to group by. For one group, use agg(...).");
    }
  }

  /** These groups, or the whole frame if there are none, cut into periods of a time column. */
  public static Grouping resample(LogicalFrame frame, List<Field> keys, Field time, String rule) {
    List<ColumnExpr> exprs = keys.stream().map(Field::expr).toList();
    Periods periods = new Periods(Frequency.of(rule), time);
    List<Field> all = new ArrayList<>(keys);
    all.add(new Field(time.name(), periods.of(new WindowOps(frame, exprs, false))));
    return new Grouping(frame, all, true, true, periods);
  }

  public List<ColumnExpr> keyExprs() {
    return keys.stream().map(Field::expr).toList();
  }

  /** The keys as users see them: a period by its date, and not its tick. */
  public List<Field> labelledKeys() {
    List<Field> labelled = new ArrayList<>(keys);
    if (periods != null) {
      ColumnExpr period = labelled.remove(keys.size() - 1).expr();
      labelled.add(
          new Field(periods.time().name(), derive(frame, periods.label(period.column()), period)));
    }
    return labelled;
  }

  /** The columns that are not keys. */
  public List<Field> others() {
    List<String> names = keys.stream().map(Field::name).toList();
    return frame.fields().stream().filter(field -> !names.contains(field.name())).toList();
  }

  /** For results on every row of the frame. */
  public WindowOps windows() {
    return new WindowOps(frame, keyExprs(), dropna);
  }

  /** The rows that are in a group. */
  public LogicalFrame members() {
    return dropna ? wherePresent(frame, keyExprs()) : frame;
  }

  /**
   * A row for each group: its keys, and the aggregations that {@code aggregations} makes for the
   * groups.
   */
  public LogicalFrame aggregate(Function<WindowOps, List<Aggregation>> aggregations) {
    if (dropna
        && sorted
        && periods == null
        && keyExprs().stream().anyMatch(ColumnExpr::callsUserCode)) {
      return dropMissingAfterwards(aggregations);
    }
    LogicalFrame members = members();
    if (periods != null) {
      members =
          members.with(
              members.order().sortedBy(List.of(Order.Key.of(periods.time().expr(), true))));
    }
    List<Aggregation> wanted = aggregations.apply(new WindowOps(members, keyExprs(), false));
    LogicalFrame groups =
        sorted
            ? Operator.aggregate(members, keys, wanted)
            : Counts.inOrderSeen(members, keys, wanted);
    return periods == null ? groups : periods.complete(groups, keys.size(), wanted);
  }

  /**
   * Spark would call a key's lambda once to filter and again to group. It moves any filter on the
   * keys below the aggregate, so this one is on an aggregation.
   */
  private LogicalFrame dropMissingAfterwards(Function<WindowOps, List<Aggregation>> aggregations) {
    List<Aggregation> wanted =
        new ArrayList<>(aggregations.apply(new WindowOps(frame, keyExprs(), false)));
    int width = keys.size() + wanted.size();
    Column present = Missing.allPresent(keyExprs());
    wanted.add(
        Aggregation.of("present", functions.max(present), keyExprs().toArray(ColumnExpr[]::new)));
    LogicalFrame all = Operator.aggregate(frame, keys, wanted);
    ColumnExpr kept = all.expr(width);
    return where(all, kept.column(), List.of(kept)).with(all.fields().subList(0, width));
  }
}
