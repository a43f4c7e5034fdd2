package dev.cortado.dataframe.internal.catalyst.prefix;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A statistic of the doubles in a moving window.
 *
 * @param leastValues how many must be present for a result
 */
public record Moving(
    Statistic statistic, @Override int lookback, @Override int lookahead, int leastValues)
    implements Neighbours {
  /** What is computed. */
  public enum Statistic {
    SUM,
    MEAN,
    MIN,
    MAX,
    VAR,
    STD,
    COUNT,
    MEDIAN
  }

  /** The statistics of a stretch. Two merge without the rounding errors of a subtraction. */
  private record Moments(int count, double sum, double squares, double min, double max) {
    static final Moments NONE = new Moments(0, 0, 0, 0, 0);

    static Moments of(@Nullable Object value) {
      return value instanceof Double x ? new Moments(1, x, 0, x, x) : NONE;
    }

    Moments plus(Moments other) {
      if (count == 0 || other.count == 0) {
        return count == 0 ? other : this;
      }
      double gap = other.sum / other.count - sum / count;
      double between = gap * gap * count * other.count / (count + other.count);
      return new Moments(
          count + other.count,
          sum + other.sum,
          squares + other.squares + between,
          Math.min(min, other.min),
          Math.max(max, other.max));
    }

    double variance() {
      if (count < 2) {
        return Double.NaN;
      }
      return min == max ? 0 : squares / (count - 1);
    }
  }

  @Override
  public @Nullable Object[] compute(@Nullable Object[] values, int from, int to) {
    return statistic == Statistic.MEDIAN ? medians(values, from, to) : moments(values, from, to);
  }

  /**
   * The window is split in two: the left part has its suffixes summed up in advance, and the right
   * part grows. So the cost of a row does not depend on the window's width.
   */
  private @Nullable Object[] moments(@Nullable Object[] values, int from, int to) {
    @Nullable Object[] results = new Object[to - from];
    Moments[] suffixes = new Moments[values.length + 1];
    Moments right = Moments.NONE;
    int split = -1;
    int end = 0;
    for (int i = from; i < to; i++) {
      int start = Math.max(0, i - lookback);
      for (; end < Math.min(values.length, i + lookahead + 1); end++) {
        right = right.plus(Moments.of(values[end]));
      }
      if (start > split) {
        split = end;
        right = Moments.NONE;
        suffixes[split] = Moments.NONE;
        for (int j = split - 1; j >= start; j--) {
          suffixes[j] = Moments.of(values[j]).plus(suffixes[j + 1]);
        }
      }
      results[i - from] = result(suffixes[start].plus(right), end - start);
    }
    return results;
  }

  private @Nullable Double result(Moments window, int rows) {
    if ((statistic == Statistic.COUNT ? rows : window.count) < leastValues) {
      return null;
    }
    double result =
        switch (statistic) {
          case SUM -> window.sum;
          case COUNT -> window.count;
          case MEAN -> window.sum / window.count;
          case MIN -> window.count == 0 ? Double.NaN : window.min;
          case MAX -> window.count == 0 ? Double.NaN : window.max;
          case VAR -> window.variance();
          case STD -> Math.sqrt(window.variance());
          case MEDIAN -> throw new AssertionError();
        };
    return Double.isNaN(result) ? null : result;
  }

  private @Nullable Object[] medians(@Nullable Object[] values, int from, int to) {
    @Nullable Object[] results = new Object[to - from];
    double[] sorted = new double[Math.min(values.length, lookback + lookahead + 1)];
    int count = 0;
    int start = 0;
    int end = 0;
    for (int i = from; i < to; i++) {
      for (; start < i - lookback; start++) {
        if (values[start] instanceof Double leaving) {
          int at = Arrays.binarySearch(sorted, 0, count, leaving);
          count--;
          System.arraycopy(sorted, at + 1, sorted, at, count - at);
        }
      }
      for (; end < Math.min(values.length, i + lookahead + 1); end++) {
        if (values[end] instanceof Double entering) {
          int found = Arrays.binarySearch(sorted, 0, count, entering);
          int at = found < 0 ? -found - 1 : found;
          System.arraycopy(sorted, at, sorted, at + 1, count - at);
          sorted[at] = entering;
          count++;
        }
      }
      if (count >= Math.max(1, leastValues)) {
        results[i - from] = (sorted[(count - 1) / 2] + sorted[count / 2]) / 2;
      }
    }
    return results;
  }
}
