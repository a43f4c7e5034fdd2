package dev.cortado.dataframe;

import dev.cortado.dataframe.internal.model.Aggregation;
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
public final class SeriesGroups extends OrderedCalls {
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
      default -> series().with(sequence().transform(field, Reduction.named(function)));
    };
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

  @Override
  Series series() {
    return new Series(grouping.frame(), field);
  }

  @Override
  WindowOps sequence() {
    return grouping.sequence();
  }

  private DataFrame reduce(Reduction reduction) {
    return aggregate(groups -> List.of(reduction.of(field, groups)));
  }

  private DataFrame aggregate(Function<WindowOps, List<Aggregation>> aggregations) {
    return new DataFrame(grouping.aggregate(aggregations));
  }
}
