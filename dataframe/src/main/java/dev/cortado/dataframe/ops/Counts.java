package dev.cortado.dataframe.ops;

import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.min;
import static org.apache.spark.sql.functions.sum;

import dev.cortado.dataframe.plan.Field;
import dev.cortado.dataframe.plan.Measure;
import dev.cortado.dataframe.plan.Order;
import dev.cortado.dataframe.plan.Table;
import dev.cortado.dataframe.plan.Term;
import dev.cortado.dataframe.plan.Unions;
import dev.cortado.dataframe.scan.Running;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Distinct values, how often they occur, and which rows repeat one. */
public final class Counts {
  /** Which row of a set of duplicates is not one. */
  public enum Keep {
    FIRST,
    LAST,
    NONE
  }

  private Counts() {}

  /** Each group's keys and measures, in the order in which the groups first appear. */
  public static Table inOrderSeen(Table table, List<Field> keys, List<Measure> measures) {
    Term ordinal = table.ordinal();
    List<Measure> all = new ArrayList<>(measures);
    all.add(Measure.of("first", min(ordinal.column()), ordinal));
    Table groups = table.aggregate(keys, all);
    int last = groups.fields().size() - 1;
    return groups
        .with(Order.unique(List.of(groups.term(last))))
        .with(groups.fields().subList(0, last));
  }

  /** The distinct values of {@code fields} as first seen, and their counts. */
  public static Table of(Table table, List<Field> fields, boolean dropna) {
    Table counted = dropna ? table.wherePresent(fields.stream().map(Field::term).toList()) : table;
    List<Measure> size = List.of(Measure.of("count", count(lit(1))));
    if (fields.size() > 1 || fields.get(0).term().categories().isEmpty()) {
      return inOrderSeen(counted, fields, size);
    }
    return withEmptyBins(counted.aggregate(fields, size), fields.get(0).term().categories());
  }

  private static Table withEmptyBins(Table counts, List<String> bins) {
    Table zeros =
        Table.of(
            Literals.dataset(
                counts.rows().session(),
                counts.names(),
                List.of(
                    new ArrayList<>(bins), new ArrayList<>(Collections.nCopies(bins.size(), 0)))));
    Table both = Unions.of(List.of(counts, zeros));
    Term times = both.term(1);
    return both.aggregate(
        List.of(new Field(counts.names().get(0), both.term(0).withCategories(bins))),
        List.of(Measure.of("count", sum(times.column()), times)));
  }

  /** Counts sorted within each group of their first {@code groupKeys} columns. */
  public static Table sorted(Table counts, int groupKeys, boolean ascending) {
    List<Order.Key> keys = new ArrayList<>();
    counts.terms().subList(0, groupKeys).forEach(term -> keys.add(Order.Key.of(term, true)));
    keys.add(Order.Key.of(counts.term(counts.fields().size() - 1), ascending));
    return counts.with(counts.order().sortedBy(keys));
  }

  /** Counts as shares of each group of their first {@code groupKeys} columns. */
  public static Table proportions(Table counts, int groupKeys) {
    List<Field> fields = new ArrayList<>(counts.fields());
    Term times = fields.remove(fields.size() - 1).term();
    Term total =
        new Sequence(counts, counts.terms().subList(0, groupKeys), false)
            .overall(times, Running.Operation.SUM);
    Term share = counts.derive(Arithmetic.divide(times.column(), total.column()), times, total);
    fields.add(new Field("proportion", share));
    return counts.with(fields);
  }

  /** The most frequent values, in order. */
  public static Table modes(Table table, Field field) {
    Table counts =
        table
            .wherePresent(List.of(field.term()))
            .aggregate(List.of(field), List.of(Measure.of("count", count(lit(1)))));
    Term times = counts.term(1);
    Term most = Sequence.of(counts).overall(times, Running.Operation.MAX);
    return counts.where(times.column().equalTo(most.column()), List.of(times, most));
  }

  /** Whether each row repeats another in {@code fields}. Missing values equal each other. */
  public static Term duplicated(Table table, List<Field> fields, Keep keep) {
    Term copies = copies(table, fields, keep);
    return table.derive(copies.column().gt(1), copies);
  }

  public static Table dropDuplicates(Table table, List<Field> fields, Keep keep) {
    Term copies = copies(table, fields, keep);
    return table.where(copies.column().leq(1), List.of(copies));
  }

  private static Term copies(Table table, List<Field> fields, Keep keep) {
    Sequence same = new Sequence(table, fields.stream().map(Field::term).toList(), false);
    return switch (keep) {
      case FIRST -> same.number();
      case LAST -> same.reversed().number();
      case NONE -> same.size();
    };
  }
}
