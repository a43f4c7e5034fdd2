package dev.cortado.dataframe.internal.ops;

import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.min;
import static org.apache.spark.sql.functions.sum;

import dev.cortado.dataframe.internal.catalyst.Aggregation;
import dev.cortado.dataframe.internal.catalyst.ColumnExpr;
import dev.cortado.dataframe.internal.catalyst.LogicalFrame;
import dev.cortado.dataframe.internal.catalyst.NamedColumn;
import dev.cortado.dataframe.internal.catalyst.Order;
import dev.cortado.dataframe.internal.catalyst.Unions;
import dev.cortado.dataframe.internal.catalyst.prefix.Running;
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
  public static LogicalFrame inOrderSeen(
      LogicalFrame table, List<NamedColumn> keys, List<Aggregation> measures) {
    ColumnExpr ordinal = table.ordinal();
    List<Aggregation> all = new ArrayList<>(measures);
    all.add(Aggregation.of("first", min(ordinal.column()), ordinal));
    LogicalFrame groups = table.aggregate(keys, all);
    int last = groups.fields().size() - 1;
    return groups
        .with(Order.unique(List.of(groups.term(last))))
        .with(groups.fields().subList(0, last));
  }

  /** The distinct values of {@code fields} as first seen, and their counts. */
  public static LogicalFrame of(LogicalFrame table, List<NamedColumn> fields, boolean dropna) {
    LogicalFrame counted =
        dropna ? table.wherePresent(fields.stream().map(NamedColumn::term).toList()) : table;
    List<Aggregation> size = List.of(Aggregation.of("count", count(lit(1))));
    if (fields.size() > 1 || fields.get(0).term().categories().isEmpty()) {
      return inOrderSeen(counted, fields, size);
    }
    return withEmptyBins(counted.aggregate(fields, size), fields.get(0).term().categories());
  }

  private static LogicalFrame withEmptyBins(LogicalFrame counts, List<String> bins) {
    LogicalFrame zeros =
        LogicalFrame.of(
            Literals.dataset(
                counts.rows().session(),
                counts.names(),
                List.of(
                    new ArrayList<>(bins), new ArrayList<>(Collections.nCopies(bins.size(), 0)))));
    LogicalFrame both = Unions.of(List.of(counts, zeros));
    ColumnExpr times = both.term(1);
    return both.aggregate(
        List.of(new NamedColumn(counts.names().get(0), both.term(0).withCategories(bins))),
        List.of(Aggregation.of("count", sum(times.column()), times)));
  }

  /** Counts sorted within each group of their first {@code groupKeys} columns. */
  public static LogicalFrame sorted(LogicalFrame counts, int groupKeys, boolean ascending) {
    List<Order.Key> keys = new ArrayList<>();
    counts.terms().subList(0, groupKeys).forEach(term -> keys.add(Order.Key.of(term, true)));
    keys.add(Order.Key.of(counts.term(counts.fields().size() - 1), ascending));
    return counts.with(counts.order().sortedBy(keys));
  }

  /** Counts as shares of each group of their first {@code groupKeys} columns. */
  public static LogicalFrame proportions(LogicalFrame counts, int groupKeys) {
    List<NamedColumn> fields = new ArrayList<>(counts.fields());
    ColumnExpr times = fields.remove(fields.size() - 1).term();
    ColumnExpr total =
        new WindowOps(counts, counts.terms().subList(0, groupKeys), false)
            .overall(times, Running.Operation.SUM);
    ColumnExpr share =
        counts.derive(Arithmetic.divide(times.column(), total.column()), times, total);
    fields.add(new NamedColumn("proportion", share));
    return counts.with(fields);
  }

  /** The most frequent values, in order. */
  public static LogicalFrame modes(LogicalFrame table, NamedColumn field) {
    LogicalFrame counts =
        table
            .wherePresent(List.of(field.term()))
            .aggregate(List.of(field), List.of(Aggregation.of("count", count(lit(1)))));
    ColumnExpr times = counts.term(1);
    ColumnExpr most = WindowOps.of(counts).overall(times, Running.Operation.MAX);
    return counts.where(times.column().equalTo(most.column()), List.of(times, most));
  }

  /** Whether each row repeats another in {@code fields}. Missing values equal each other. */
  public static ColumnExpr duplicated(LogicalFrame table, List<NamedColumn> fields, Keep keep) {
    ColumnExpr copies = copies(table, fields, keep);
    return table.derive(copies.column().gt(1), copies);
  }

  public static LogicalFrame dropDuplicates(
      LogicalFrame table, List<NamedColumn> fields, Keep keep) {
    ColumnExpr copies = copies(table, fields, keep);
    return table.where(copies.column().leq(1), List.of(copies));
  }

  private static ColumnExpr copies(LogicalFrame table, List<NamedColumn> fields, Keep keep) {
    WindowOps same = new WindowOps(table, fields.stream().map(NamedColumn::term).toList(), false);
    return switch (keep) {
      case FIRST -> same.number();
      case LAST -> same.reversed().number();
      case NONE -> same.size();
    };
  }
}
