package dev.cortado.dataframe;

import dev.cortado.dataframe.ops.Choice;
import dev.cortado.dataframe.ops.Correlations;
import dev.cortado.dataframe.ops.Describe;
import dev.cortado.dataframe.ops.Fetch;
import dev.cortado.dataframe.ops.Reduction;
import dev.cortado.dataframe.ops.Summaries;
import dev.cortado.dataframe.plan.Table;
import dev.cortado.dataframe.plan.UserColumns;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.Column;

/**
 * The calls that sum up a {@link DataFrame}. A reduction such as {@link #sum} gives one row, with a
 * column for each that suits it; {@code transpose()} turns that upright. Missing values are
 * skipped. Only {@link #shape} runs a job at once.
 */
public abstract sealed class FrameStatistics extends FrameExports permits FrameReshaping {
  FrameStatistics(Table table) {
    super(table);
  }

  /** The numbers of rows and columns. Runs a job that counts. */
  public Shape shape() {
    return new Shape(Fetch.size(table), table.fields().size());
  }

  /** The columns' names. */
  public List<String> columns() {
    return table.names();
  }

  /** A row for each column, with its type. */
  public DataFrame dtypes() {
    return new DataFrame(Summaries.dtypes(table));
  }

  /** A row for each column, with its type and how many values it has and lacks. One pass. */
  public DataFrame info() {
    return new DataFrame(Summaries.info(table));
  }

  /**
   * The count, mean, standard deviation, extremes and exact quartiles (or these percentiles, from 0
   * to 1) of the number columns. If there are none: the count, the number of distinct values, the
   * most frequent and its count. The number of passes does not grow with the number of columns.
   */
  public DataFrame describe(double... percentiles) {
    return new DataFrame(Describe.of(table, percentiles));
  }

  /** Pearson's correlation of each pair of number columns, over the rows that have both. */
  public DataFrame corr() {
    return corr("pearson");
  }

  /** The "pearson" or "spearman" correlation of each pair of number columns. */
  public DataFrame corr(String method) {
    return new DataFrame(
        Correlations.matrix(table, Choice.of(Correlations.Method.class, method, "correlation")));
  }

  /** Each column's number of values that are not missing. */
  public DataFrame count() {
    return reduce(Reduction.COUNT);
  }

  /** Each column's number of distinct values, missing ones aside. */
  public DataFrame nunique() {
    return reduce(Reduction.NUNIQUE);
  }

  /** Each column's sum, which is 0 for no values. */
  public DataFrame sum() {
    return reduce(Reduction.SUM);
  }

  /** Each column's mean. */
  public DataFrame mean() {
    return reduce(Reduction.MEAN);
  }

  /** Each column's exact median. */
  public DataFrame median() {
    return reduce(Reduction.MEDIAN);
  }

  /** Each column's least value. */
  public DataFrame min() {
    return reduce(Reduction.MIN);
  }

  /** Each column's greatest value. */
  public DataFrame max() {
    return reduce(Reduction.MAX);
  }

  /** Each column's sample standard deviation. */
  public DataFrame std() {
    return reduce(Reduction.STD);
  }

  /** Each column's sample variance. */
  public DataFrame var() {
    return reduce(Reduction.VAR);
  }

  /** Each column's skewness, corrected for the sample's bias. */
  public DataFrame skew() {
    return reduce(Reduction.SKEW);
  }

  /** Whether each column has a value that is true. */
  public DataFrame any() {
    return reduce(Reduction.ANY);
  }

  /** Whether all of each column's values are true. */
  public DataFrame all() {
    return reduce(Reduction.ALL);
  }

  /** Each number column's exact quantile {@code q}, from 0 to 1. */
  public DataFrame quantile(double q) {
    return new DataFrame(Summaries.quantile(table, Reduction.MEDIAN.suitable(table.fields()), q));
  }

  /** One row of Spark's aggregates, as in {@code agg(avg("age"), max("fare"))}. */
  public DataFrame agg(Column... aggregates) {
    return new DataFrame(
        table.aggregate(
            List.of(), Arrays.stream(aggregates).map(new UserColumns(table)::measure).toList()));
  }

  /** Each distinct combination of these columns, or of all, and its count, most frequent first. */
  public DataFrame valueCounts(String... columns) {
    return new CountOptions().count(table, table.fieldsOrAll(List.of(columns)), 0);
  }

  private DataFrame reduce(Reduction reduction) {
    return new DataFrame(Summaries.reduce(table, reduction.suitable(table.fields()), reduction));
  }
}
