package dev.cortado.dataframe.ops;

import dev.cortado.dataframe.FrameException;
import dev.cortado.dataframe.plan.Field;
import dev.cortado.dataframe.plan.Measure;
import dev.cortado.dataframe.plan.Order;
import dev.cortado.dataframe.plan.Table;
import dev.cortado.dataframe.plan.Term;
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
    Table table, List<Field> keys, boolean dropna, boolean sorted, @Nullable Periods periods) {
  public Grouping {
    if (keys.isEmpty()) {
      throw new FrameException("groupBy needs a column to group by. For one group, use agg(...).");
    }
  }

  /** These groups, or the whole table if there are none, cut into periods of a time column. */
  public static Grouping resample(Table table, List<Field> keys, Field time, String rule) {
    List<Term> terms = keys.stream().map(Field::term).toList();
    Periods periods = new Periods(Frequency.of(rule), time);
    List<Field> all = new ArrayList<>(keys);
    all.add(new Field(time.name(), periods.of(new Sequence(table, terms, false))));
    return new Grouping(table, all, true, true, periods);
  }

  public List<Term> keyTerms() {
    return keys.stream().map(Field::term).toList();
  }

  /** The keys as users see them: a period by its date, and not its tick. */
  public List<Field> labelledKeys() {
    List<Field> labelled = new ArrayList<>(keys);
    if (periods != null) {
      Term period = labelled.remove(keys.size() - 1).term();
      labelled.add(
          new Field(periods.time().name(), table.derive(periods.label(period.column()), period)));
    }
    return labelled;
  }

  /** The columns that are not keys. */
  public List<Field> others() {
    List<String> names = keys.stream().map(Field::name).toList();
    return table.fields().stream().filter(field -> !names.contains(field.name())).toList();
  }

  /** For results on every row of the table. */
  public Sequence sequence() {
    return new Sequence(table, keyTerms(), dropna);
  }

  /** The rows that are in a group. */
  public Table members() {
    return dropna ? table.wherePresent(keyTerms()) : table;
  }

  /**
   * A row for each group: its keys, and the measures that {@code measures} makes for the groups.
   */
  public Table aggregate(Function<Sequence, List<Measure>> measures) {
    if (dropna && sorted && periods == null && keyTerms().stream().anyMatch(Term::callsUserCode)) {
      return dropMissingAfterwards(measures);
    }
    Table members = members();
    if (periods != null) {
      members =
          members.with(
              members.order().sortedBy(List.of(Order.Key.of(periods.time().term(), true))));
    }
    List<Measure> wanted = measures.apply(new Sequence(members, keyTerms(), false));
    Table groups =
        sorted ? members.aggregate(keys, wanted) : Counts.inOrderSeen(members, keys, wanted);
    return periods == null ? groups : periods.complete(groups, keys.size(), wanted);
  }

  /**
   * Spark would call a key's lambda once to filter and again to group. It moves any filter on the
   * keys below the aggregate, so this one is on a measure.
   */
  private Table dropMissingAfterwards(Function<Sequence, List<Measure>> measures) {
    List<Measure> wanted = new ArrayList<>(measures.apply(new Sequence(table, keyTerms(), false)));
    int width = keys.size() + wanted.size();
    Column present = Missing.allPresent(keyTerms());
    wanted.add(Measure.of("present", functions.max(present), keyTerms().toArray(Term[]::new)));
    Table all = table.aggregate(keys, wanted);
    Term kept = all.term(width);
    return all.where(kept.column(), List.of(kept)).with(all.fields().subList(0, width));
  }
}
