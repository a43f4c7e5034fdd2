package dev.cortado.dataframe.internal.ops;

import dev.cortado.dataframe.internal.base.FrameException;
import dev.cortado.dataframe.internal.catalyst.Aggregation;
import dev.cortado.dataframe.internal.catalyst.ColumnExpr;
import dev.cortado.dataframe.internal.catalyst.LogicalFrame;
import dev.cortado.dataframe.internal.catalyst.NamedColumn;
import dev.cortado.dataframe.internal.catalyst.Order;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.functions;
import org.jspecify.annotations.Nullable;

/**
 * A table's rows in groups.
 *
 * @param sorted whether groups come in the order of their keys, or else as first seen
 * @param periods present if the last key is a period of {@code resample}
 */
public record Grouping(
    LogicalFrame table,
    List<NamedColumn> keys,
    boolean dropna,
    boolean sorted,
    @Nullable Periods periods) {
  public Grouping {
    if (keys.isEmpty()) {
      throw new FrameException("groupBy needs a column to group by. For one group, use agg(...).");
    }
  }

  /** These groups, or the whole table if there are none, cut into periods of a time column. */
  public static Grouping resample(
      LogicalFrame table, List<NamedColumn> keys, NamedColumn time, String rule) {
    List<ColumnExpr> terms = keys.stream().map(NamedColumn::term).toList();
    Periods periods = new Periods(Frequency.of(rule), time);
    List<NamedColumn> all = new ArrayList<>(keys);
    all.add(new NamedColumn(time.name(), periods.of(new WindowOps(table, terms, false))));
    return new Grouping(table, all, true, true, periods);
  }

  public List<ColumnExpr> keyTerms() {
    return keys.stream().map(NamedColumn::term).toList();
  }

  /** The keys as users see them: a period by its date, and not its tick. */
  public List<NamedColumn> labelledKeys() {
    List<NamedColumn> labelled = new ArrayList<>(keys);
    if (periods != null) {
      ColumnExpr period = labelled.remove(keys.size() - 1).term();
      labelled.add(
          new NamedColumn(
              periods.time().name(), table.derive(periods.label(period.column()), period)));
    }
    return labelled;
  }

  /** The columns that are not keys. */
  public List<NamedColumn> others() {
    List<String> names = keys.stream().map(NamedColumn::name).toList();
    return table.fields().stream().filter(field -> !names.contains(field.name())).toList();
  }

  /** For results on every row of the table. */
  public WindowOps sequence() {
    return new WindowOps(table, keyTerms(), dropna);
  }

  /** The rows that are in a group. */
  public LogicalFrame members() {
    return dropna ? table.wherePresent(keyTerms()) : table;
  }

  /**
   * A row for each group: its keys, and the measures that {@code measures} makes for the groups.
   */
  public LogicalFrame aggregate(Function<WindowOps, List<Aggregation>> measures) {
    if (dropna
        && sorted
        && periods == null
        && keyTerms().stream().anyMatch(ColumnExpr::callsUserCode)) {
      return dropMissingAfterwards(measures);
    }
    LogicalFrame members = members();
    if (periods != null) {
      members =
          members.with(
              members.order().sortedBy(List.of(Order.Key.of(periods.time().term(), true))));
    }
    List<Aggregation> wanted = measures.apply(new WindowOps(members, keyTerms(), false));
    LogicalFrame groups =
        sorted ? members.aggregate(keys, wanted) : Counts.inOrderSeen(members, keys, wanted);
    return periods == null ? groups : periods.complete(groups, keys.size(), wanted);
  }

  /**
   * Spark would call a key's lambda once to filter and again to group. It moves any filter on the
   * keys below the aggregate, so this one is on a measure.
   */
  private LogicalFrame dropMissingAfterwards(Function<WindowOps, List<Aggregation>> measures) {
    List<Aggregation> wanted =
        new ArrayList<>(measures.apply(new WindowOps(table, keyTerms(), false)));
    int width = keys.size() + wanted.size();
    Column present = Missing.allPresent(keyTerms());
    wanted.add(
        Aggregation.of("present", functions.max(present), keyTerms().toArray(ColumnExpr[]::new)));
    LogicalFrame all = table.aggregate(keys, wanted);
    ColumnExpr kept = all.term(width);
    return all.where(kept.column(), List.of(kept)).with(all.fields().subList(0, width));
  }
}
