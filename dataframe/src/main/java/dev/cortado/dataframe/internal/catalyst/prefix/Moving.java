package dev.cortado.dataframe.internal.catalyst.prefix;

import org.jspecify.annotations.Nullable;

/** A statistic of a window of a fixed number of rows. */
public record Moving(WindowStatistic statistic, @Override int lookback, @Override int lookahead)
    implements Neighbours {
  @Override
  public @Nullable Object[] compute(@Nullable Object[] values, int from, int to) {
    return statistic.over(
        values,
        from,
        to,
        row -> Math.max(0, row - lookback),
        row -> Math.min(values.length, row + lookahead + 1));
  }
}
