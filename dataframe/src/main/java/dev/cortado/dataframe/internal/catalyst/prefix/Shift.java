package dev.cortado.dataframe.internal.catalyst.prefix;

import org.jspecify.annotations.Nullable;

/** The value {@code periods} rows earlier or, if that is negative, later. */
public record Shift(int periods) implements Neighbours {
  @Override
  public int lookback() {
    return Math.max(periods, 0);
  }

  @Override
  public int lookahead() {
    return Math.max(-periods, 0);
  }

  @Override
  public @Nullable Object[] compute(@Nullable Object[] values, int from, int to) {
    @Nullable Object[] results = new Object[to - from];
    for (int i = from; i < to; i++) {
      int source = i - periods;
      results[i - from] = source >= 0 && source < values.length ? values[source] : null;
    }
    return results;
  }
}
