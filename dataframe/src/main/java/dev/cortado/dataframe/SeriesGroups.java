package dev.cortado.dataframe;

import dev.cortado.dataframe.internal.model.Aggregation;
import dev.cortado.dataframe.internal.model.ColumnExpr;
import dev.cortado.dataframe.internal.model.Field;
import dev.cortado.dataframe.internal.ops.Describe;
import dev.cortado.dataframe.internal.ops.Grouping;
import dev.cortado.dataframe.internal.ops.Quantiles;
import dev.cortado.dataframe.internal.ops.Reduction;
import dev.cortado.dataframe.internal.ops.WindowOps;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * One column of each group. A reduction gives a frame with a row for each group; {@link #transform}
 * and the calls that look along the rows give a Series of the original frame. None runs a job.
 */
public final class SeriesGroups implements Tabular {
  private final Grouping grouping;
  private final Field field;

  SeriesGroups(Grouping grouping, Field field) {
    this.grouping = grouping;
    this.field = field;
  }

  /** A reduction of each row's group, such as "mean", on every row. */
  public Series transform(String function) {
    return switch (function) {
      case "cumsum" -> cumsum();
      case "cummax" -> cummax();
      case "cummin" -> cummin();
      case "rank" -> rank();
      case "ffill" -> ffill();
      case "bfill" -> bfill();
      default -> result(grouping.windows().transform(field, Reduction.named(function)));
    };
  }

  /** The running total in each group. */
  public Series cumsum() {
    return result(grouping.windows().cumsum(field));
  }

  /** The running product in each group, as doubles. */
  public Series cumprod() {
    return result(grouping.windows().cumprod(field));
  }

  /** The greatest value so far in each group. */
  public Series cummax() {
    return result(grouping.windows().cummax(field));
  }

  /** The least value so far in each group. */
  public Series cummin() {
    return result(grouping.windows().cummin(field));
  }

  /** The value of the group's row before. */
  public Series shift() {
    return shift(1);
  }

  /** The value {@code periods} rows earlier in the group or, if that is negative, later. */
  public Series shift(int periods) {
    return result(grouping.windows().shift(field.expr(), periods));
  }

  /** The change from the group's row before. */
  public Series diff() {
    return diff(1);
  }

  /** The change from {@code periods} rows earlier in the group. */
  public Series diff(int periods) {
    return result(grouping.windows().diff(field, periods));
  }

  /** The change from the group's row before, as a fraction of it. */
  public Series pctChange() {
    return pctChange(1);
  }

  /** The change from {@code periods} rows earlier, as a fraction of that value. */
  public Series pctChange(int periods) {
    return result(grouping.windows().pctChange(field, periods));
  }

  /** Ranks in each group, from 1 for the least value. Ties share their average. */
  public Series rank() {
    return rank(options -> {});
  }

  /** Ranks, with ties by "average", "min", "max", "first" or "dense". */
  public Series rank(String method) {
    return rank(options -> options.method(method));
  }

  /** Ranks, as in {@code rank(o -> o.method("dense").ascending(false))}. */
  public Series rank(Consumer<RankOptions> options) {
    return result(Operands.configured(new RankOptions(), options).rank(grouping.windows(), field));
  }

  /** Fills each gap with the last value before it in its group. */
  public Series ffill() {
    return result(grouping.windows().ffill(field.expr()));
  }

  /** Fills each gap with the first value after it in its group. */
  public Series bfill() {
    return result(grouping.windows().bfill(field.expr()));
  }

  /** A moving window of this many rows of a group, as in {@code rolling(7).mean()}. */
  public Rolling rolling(int window) {
    return rolling(window, window);
  }

  /** A moving window that has a result wherever it holds at least {@code minPeriods} values. */
  public Rolling rolling(int window, int minPeriods) {
    return new Rolling(series(), grouping.windows(), window, minPeriods, false);
  }

  /** The number of values that are not missing. */
  public DataFrame count() {
    return reduce(Reduction.COUNT);
  }

  /** The sum, which is 0 for no values. */
  public DataFrame sum() {
    return reduce(Reduction.SUM);
  }

  /** The mean. */
  public DataFrame mean() {
    return reduce(Reduction.MEAN);
  }

  /** The exact median. */
  public DataFrame median() {
    return quantile(0.5);
  }

  /** The least value. */
  public DataFrame min() {
    return reduce(Reduction.MIN);
  }

  /** The greatest value. */
  public DataFrame max() {
    return reduce(Reduction.MAX);
  }

  /** The sample standard deviation. */
  public DataFrame std() {
    return reduce(Reduction.STD);
  }

  /** The sample variance. */
  public DataFrame var() {
    return reduce(Reduction.VAR);
  }

  /** The first value that is not missing. */
  public DataFrame first() {
    return reduce(Reduction.FIRST);
  }

  /** The last value that is not missing. */
  public DataFrame last() {
    return reduce(Reduction.LAST);
  }

  /** The number of distinct values, missing ones aside. */
  public DataFrame nunique() {
    return reduce(Reduction.NUNIQUE);
  }

  /** The number of rows, in a column {@code size}. */
  public DataFrame size() {
    return agg("size");
  }

  /** The exact quantile {@code q}, from 0 to 1. */
  public DataFrame quantile(double q) {
    return new DataFrame(Quantiles.ofGroups(grouping, List.of(field), q));
  }

  /** A column for each reduction, under its name: {@code agg("min", "max")}. */
  public DataFrame agg(String... functions) {
    return aggregate(
        groups ->
            Arrays.stream(functions).map(f -> Reduction.named(f).of(field, groups).as(f)).toList());
  }

  /** The count, mean, standard deviation, extremes and quartiles, as columns. */
  public DataFrame describe() {
    return aggregate(groups -> Describe.aggregations(field, groups));
  }

  /** Each group's values and their counts, most frequent first. */
  public DataFrame valueCounts() {
    return valueCounts(options -> {});
  }

  /** Counts, as in {@code valueCounts(o -> o.normalize(true))}. */
  public DataFrame valueCounts(Consumer<CountOptions> options) {
    List<Field> fields = new ArrayList<>(grouping.labelledKeys());
    fields.add(field);
    return Operands.configured(new CountOptions(), options)
        .count(grouping.members(), fields, grouping.keys().size());
  }

  /** The groups and their sizes. */
  @Override
  public DataFrame toFrame() {
    return size();
  }

  /** The first groups and their sizes. Runs a job. */
  @Override
  public String toString() {
    return toFrame().toString();
  }

  private Series series() {
    return new Series(grouping.frame(), field);
  }

  private Series result(ColumnExpr expr) {
    return series().with(expr);
  }

  private DataFrame reduce(Reduction reduction) {
    return aggregate(groups -> List.of(reduction.of(field, groups)));
  }

  private DataFrame aggregate(Function<WindowOps, List<Aggregation>> aggregations) {
    return new DataFrame(grouping.aggregate(aggregations));
  }
}
