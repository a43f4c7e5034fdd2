package dev.cortado.dataframe.internal.catalyst.prefix;

import org.jspecify.annotations.Nullable;

/** A statistic of all rows so far, for one that {@link WindowStatistic#hasMoments}. */
public final class Expanding implements Fold<Moments> {
  private final WindowStatistic statistic;

  public Expanding(WindowStatistic statistic) {
    this.statistic = statistic;
  }

  @Override
  public Moments none() {
    return Moments.NONE;
  }

  @Override
  public Moments of(@Nullable Object value) {
    return Moments.of(value);
  }

  @Override
  public Moments plus(Moments earlier, Moments later) {
    return earlier.plus(later);
  }

  @Override
  public @Nullable Object result(Moments state) {
    return statistic.of(state);
  }
}
