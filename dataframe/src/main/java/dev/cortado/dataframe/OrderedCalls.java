package dev.cortado.dataframe;

import dev.cortado.dataframe.internal.model.ColumnExpr;
import dev.cortado.dataframe.internal.ops.WindowOps;
import java.util.function.Consumer;

/**
 * The calls that look along a column: along all of it for a {@link Series}, and along each group
 * for {@link SeriesGroups}. None runs a job, and none moves a large column to one partition.
 */
public abstract sealed class OrderedCalls implements Tabular permits Series, SeriesGroups {
  OrderedCalls() {}

  abstract Series series();

  abstract WindowOps sequence();

  private Series result(ColumnExpr expr) {
    return series().with(expr);
  }

  /** The running total. A missing value stays missing, and the total goes on after it. */
  public Series cumsum() {
    return result(sequence().cumsum(series().field));
  }

  /** The running product, as doubles. */
  public Series cumprod() {
    return result(sequence().cumprod(series().field));
  }

  /** The greatest value so far. */
  public Series cummax() {
    return result(sequence().cummax(series().field));
  }

  /** The least value so far. */
  public Series cummin() {
    return result(sequence().cummin(series().field));
  }

  /** The value of the row before. */
  public Series shift() {
    return shift(1);
  }

  /** The value {@code periods} rows earlier or, if that is negative, later. */
  public Series shift(int periods) {
    return result(sequence().shift(series().field.expr(), periods));
  }

  /** The change from the row before. */
  public Series diff() {
    return diff(1);
  }

  /** The change from {@code periods} rows earlier. */
  public Series diff(int periods) {
    return result(sequence().diff(series().field, periods));
  }

  /** The change from the row before, as a fraction of it. */
  public Series pctChange() {
    return pctChange(1);
  }

  /** The change from {@code periods} rows earlier, as a fraction of that value. */
  public Series pctChange(int periods) {
    return result(sequence().pctChange(series().field, periods));
  }

  /** Ranks from 1 for the least value. Ties share their average; a missing value has none. */
  public Series rank() {
    return rank(options -> {});
  }

  /** Ranks, with ties by "average", "min", "max", "first" or "dense". */
  public Series rank(String method) {
    return rank(options -> options.method(method));
  }

  /** Ranks, as in {@code rank(o -> o.method("dense").ascending(false))}. */
  public Series rank(Consumer<RankOptions> options) {
    return result(Operands.configured(new RankOptions(), options).rank(sequence(), series().field));
  }

  /** Fills each gap with the last value before it. */
  public Series ffill() {
    return result(sequence().ffill(series().field.expr()));
  }

  /** Fills each gap with the first value after it. */
  public Series bfill() {
    return result(sequence().bfill(series().field.expr()));
  }

  /** A moving window of this many rows, as in {@code rolling(7).mean()}. */
  public Rolling rolling(int window) {
    return rolling(window, window);
  }

  /** A moving window that has a result wherever it holds at least {@code minPeriods} values. */
  public Rolling rolling(int window, int minPeriods) {
    return new Rolling(series(), sequence(), window, minPeriods, false);
  }
}
