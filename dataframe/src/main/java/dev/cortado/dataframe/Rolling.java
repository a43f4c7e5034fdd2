package dev.cortado.dataframe;

import dev.cortado.dataframe.internal.base.FrameException;
import dev.cortado.dataframe.internal.catalyst.prefix.Moving;
import dev.cortado.dataframe.internal.catalyst.prefix.Moving.Statistic;
import dev.cortado.dataframe.internal.ops.MovingWindows;
import dev.cortado.dataframe.internal.ops.WindowOps;

/**
 * A window that moves along a column and ends at each row. A result is missing until the window is
 * full of values. No call here runs a job.
 */
public final class Rolling {
  private final Series series;
  private final WindowOps rows;
  private final int width;
  private final int leastValues;
  private final boolean centred;

  Rolling(Series series, WindowOps rows, int width, int leastValues, boolean centred) {
    if (width < 1 || leastValues < 0 || leastValues > width) {
      throw new FrameException(
          "rolling needs a window of 1 row or more, and minPeriods from 0 to that; got %d and %d."
              .formatted(width, leastValues));
    }
    this.series = series;
    this.rows = rows;
    this.width = width;
    this.leastValues = leastValues;
    this.centred = centred;
  }

  /** Gives a result wherever the window has at least this many values. */
  public Rolling minPeriods(int values) {
    return new Rolling(series, rows, width, values, centred);
  }

  /** Whether each row is in the middle of its window. */
  public Rolling center(boolean wanted) {
    return new Rolling(series, rows, width, leastValues, wanted);
  }

  /** The sum of each window. */
  public Series sum() {
    return of(Statistic.SUM);
  }

  /** The mean of each window. */
  public Series mean() {
    return of(Statistic.MEAN);
  }

  /** The median of each window. */
  public Series median() {
    return of(Statistic.MEDIAN);
  }

  /** The least value of each window. */
  public Series min() {
    return of(Statistic.MIN);
  }

  /** The greatest value of each window. */
  public Series max() {
    return of(Statistic.MAX);
  }

  /** The sample standard deviation of each window. */
  public Series std() {
    return of(Statistic.STD);
  }

  /** The sample variance of each window. */
  public Series var() {
    return of(Statistic.VAR);
  }

  /** How many values each window has. */
  public Series count() {
    return of(Statistic.COUNT);
  }

  private Series of(Statistic statistic) {
    int ahead = centred ? (width - 1) / 2 : 0;
    Moving moving = new Moving(statistic, width - 1 - ahead, ahead, leastValues);
    return series.with(MovingWindows.of(rows, series.field, moving));
  }

  @Override
  public String toString() {
    return "A window of %d rows on \"%s\". Go on with mean(), sum(), max()..."
        .formatted(width, series.name());
  }
}
