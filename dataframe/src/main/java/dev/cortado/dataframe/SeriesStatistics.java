package dev.cortado.dataframe;

import dev.cortado.dataframe.ops.Choice;
import dev.cortado.dataframe.ops.Correlations;
import dev.cortado.dataframe.ops.Counts;
import dev.cortado.dataframe.ops.Describe;
import dev.cortado.dataframe.ops.Fetch;
import dev.cortado.dataframe.ops.Reduction;
import dev.cortado.dataframe.ops.Sequence;
import dev.cortado.dataframe.ops.Slices;
import dev.cortado.dataframe.ops.Summaries;
import dev.cortado.dataframe.plan.Field;
import dev.cortado.dataframe.plan.Table;
import dev.cortado.dataframe.plan.Types;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The calls that sum up a {@link Series}. Missing values are skipped, and a statistic of too few
 * values is NaN. A call that returns a Java value runs a job, and only that value reaches the
 * driver.
 */
public abstract sealed class SeriesStatistics extends OrderedCalls permits SeriesOperators {
  /** The frame that the column belongs to. */
  final Table frame;

  final Field field;

  SeriesStatistics(Table frame, Field field) {
    this.frame = frame;
    this.field = field;
  }

  @Override
  Sequence sequence() {
    return Sequence.of(frame);
  }

  Table alone() {
    return frame.with(List.of(field));
  }

  /** The sum, which is 0 for no values: a Long for whole numbers and booleans. Runs a job. */
  public Number sum() {
    field.requireNumbers("sum");
    return (Number) Objects.requireNonNull(reduce(Reduction.SUM));
  }

  /** The mean. Runs a job. */
  public double mean() {
    return real(Reduction.MEAN);
  }

  /** The exact median. Runs a job. */
  public double median() {
    return real(Reduction.MEDIAN);
  }

  /** The sample standard deviation. Runs a job. */
  public double std() {
    return real(Reduction.STD);
  }

  /** The sample variance. Runs a job. */
  public double var() {
    return real(Reduction.VAR);
  }

  /** The standard error of the mean. Runs a job. */
  public double sem() {
    return real(Reduction.SEM);
  }

  /** The skewness, corrected for the sample's bias. Runs a job. */
  public double skew() {
    return real(Reduction.SKEW);
  }

  /** The excess kurtosis, corrected for the sample's bias. Runs a job. */
  public double kurt() {
    return real(Reduction.KURT);
  }

  /** The product, as a double. Runs a job. */
  public double prod() {
    return real(Reduction.PROD);
  }

  /** The least value, of the column's own type, or null if there is none. Runs a job. */
  public @Nullable Object min() {
    return reduce(Reduction.MIN);
  }

  /** The greatest value, of the column's own type, or null if there is none. Runs a job. */
  public @Nullable Object max() {
    return reduce(Reduction.MAX);
  }

  /** The number of values that are not missing. Runs a job. */
  public long count() {
    return (Long) Objects.requireNonNull(reduce(Reduction.COUNT));
  }

  /** The number of distinct values, missing ones aside. Runs a job. */
  public long nunique() {
    return (Long) Objects.requireNonNull(reduce(Reduction.NUNIQUE));
  }

  /** The number of rows, missing values included. Runs a job. */
  public long size() {
    return Fetch.size(frame);
  }

  /** Whether any value is true. Runs a job. */
  public boolean any() {
    return Objects.equals(reduce(Reduction.ANY), true);
  }

  /** Whether every value is true. Runs a job. */
  public boolean all() {
    return Objects.equals(reduce(Reduction.ALL), true);
  }

  /** A statistic by name, of any type: {@code agg("mean")} of dates is a time. Runs a job. */
  public @Nullable Object agg(String function) {
    return reduce(Reduction.named(function));
  }

  /** The exact quantile {@code q}, from 0 to 1, interpolated linearly. Runs a few jobs. */
  public double quantile(double q) {
    checkReal("quantile");
    return toDouble(Fetch.value(Summaries.quantile(frame, List.of(field), q)));
  }

  /** The most frequent value (the least, of several), or null if there is none. Runs a job. */
  public @Nullable Object mode() {
    return Fetch.value(Slices.head(Counts.modes(frame, field), 1));
  }

  /** All the most frequent values, in order. Runs a job, and they reach the driver. */
  public List<@Nullable Object> modes() {
    return Fetch.values(Counts.modes(frame, field), "modes");
  }

  /** Pearson's correlation with a Series or Column, over the rows that have both. Runs a job. */
  public double corr(Object other) {
    return corr(other, "pearson");
  }

  /** The "pearson" or "spearman" correlation with a Series or Column. Runs a job. */
  public double corr(Object other, String method) {
    return Correlations.correlation(
        frame,
        field,
        Operands.column(frame, other),
        Choice.of(Correlations.Method.class, method, "correlation"));
  }

  /** The sample covariance with a Series or Column. Runs a job. */
  public double cov(Object other) {
    return Correlations.covariance(frame, field, Operands.column(frame, other));
  }

  /**
   * The distinct values as first seen, with null if any is missing. Runs a job; up to 2 million.
   */
  public List<@Nullable Object> unique() {
    return Fetch.values(Counts.inOrderSeen(frame, List.of(field), List.of()), "unique");
  }

  /** All values, with null for missing. Runs a job, and up to 2 million reach the driver. */
  public List<@Nullable Object> toList() {
    return Fetch.values(alone(), "toList");
  }

  /** Each value and its {@code count}, most frequent first; ties come as first seen. */
  public DataFrame valueCounts() {
    return valueCounts(false);
  }

  /** Each value and, if {@code normalize}, its {@code proportion}. */
  public DataFrame valueCounts(boolean normalize) {
    return valueCounts(options -> options.normalize(normalize));
  }

  /** Counts, as in {@code valueCounts(o -> o.dropna(false))}. */
  public DataFrame valueCounts(Consumer<CountOptions> options) {
    return Operands.configured(new CountOptions(), options).count(frame, List.of(field), 0);
  }

  /** As {@link DataFrame#describe}, for this column. */
  public DataFrame describe(double... percentiles) {
    return new DataFrame(Describe.of(alone(), percentiles));
  }

  private @Nullable Object reduce(Reduction reduction) {
    return Fetch.value(Summaries.reduce(frame, List.of(field), reduction));
  }

  private double real(Reduction reduction) {
    checkReal(reduction.label());
    return toDouble(reduce(reduction));
  }

  private void checkReal(String call) {
    if (Types.isTemporal(field.type())) {
      throw new FrameException(
          "%s gives a number, but %s holds times. Use agg(\"mean\"), agg(\"median\") or describe()."
              .formatted(call, field.describe()));
    }
  }

  private static double toDouble(@Nullable Object value) {
    return value == null ? Double.NaN : ((Number) value).doubleValue();
  }
}
