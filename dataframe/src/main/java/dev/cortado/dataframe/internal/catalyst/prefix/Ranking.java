package dev.cortado.dataframe.internal.catalyst.prefix;

import dev.cortado.dataframe.internal.model.PrefixScan;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The ranks of a sorted column. A run of ties may span any number of partitions. */
public record Ranking(Method method) implements PrefixScan {
  /** The rank that ties share. */
  public enum Method {
    AVERAGE,
    MIN,
    MAX,
    FIRST,
    DENSE
  }

  /** A summary: how many rows and runs of ties a stretch has, and the runs at its two ends. */
  private record Stretch(
      long rows,
      long runs,
      @Nullable Object first,
      long firstRun,
      @Nullable Object last,
      long lastRun) {
    static Stretch of(@Nullable Object[] summary) {
      if (summary.length == 0) {
        return new Stretch(0, 0, null, 0, null, 0);
      }
      long[] counts = (long[]) Objects.requireNonNull(summary[0]);
      return new Stretch(counts[0], counts[1], summary[1], counts[2], summary[2], counts[3]);
    }

    @Nullable Object[] summary() {
      return new Object[] {new long[] {rows, runs, firstRun, lastRun}, first, last};
    }
  }

  @Override
  public @Nullable Object[] summarize(@Nullable Object[] block) {
    int runs = 0;
    int lastStart = 0;
    for (int start = 0; start < block.length; start = endOfRun(block, start)) {
      runs++;
      lastStart = start;
    }
    return new Stretch(
            block.length,
            runs,
            block[0],
            endOfRun(block, 0),
            block[lastStart],
            block.length - lastStart)
        .summary();
  }

  @Override
  public @Nullable Object[] combine(@Nullable Object[] earlier, @Nullable Object[] later) {
    Stretch a = Stretch.of(earlier);
    Stretch b = Stretch.of(later);
    boolean tied = Objects.deepEquals(a.last, b.first);
    return new Stretch(
            a.rows + b.rows,
            a.runs + b.runs - (tied ? 1 : 0),
            a.first,
            a.firstRun + (tied && a.runs == 1 ? b.firstRun : 0),
            b.last,
            b.lastRun + (tied && b.runs == 1 ? a.lastRun : 0))
        .summary();
  }

  @Override
  public @Nullable Object[] apply(
      @Nullable Object[] before, @Nullable Object[] block, @Nullable Object[] after) {
    Stretch earlier = Stretch.of(before);
    Stretch later = Stretch.of(after);
    @Nullable Object[] ranks = new Object[block.length];
    long runs = earlier.runs;
    int start = 0;
    while (start < block.length && block[start] != null) {
      int end = endOfRun(block, start);
      boolean begunEarlier = start == 0 && Objects.deepEquals(earlier.last, block[0]);
      boolean goesOn = end == block.length && Objects.deepEquals(later.first, block[start]);
      double lowest = (double) (earlier.rows + start + 1 - (begunEarlier ? earlier.lastRun : 0));
      double highest = (double) (earlier.rows + end + (goesOn ? later.firstRun : 0));
      runs += begunEarlier ? 0 : 1;
      switch (method) {
        case AVERAGE -> Arrays.fill(ranks, start, end, (lowest + highest) / 2);
        case MIN -> Arrays.fill(ranks, start, end, lowest);
        case MAX -> Arrays.fill(ranks, start, end, highest);
        case DENSE -> Arrays.fill(ranks, start, end, (double) runs);
        case FIRST -> {
          for (int i = start; i < end; i++) {
            ranks[i] = (double) (earlier.rows + i + 1);
          }
        }
      }
      start = end;
    }
    return ranks;
  }

  @Override
  public int lookahead() {
    return method == Method.AVERAGE || method == Method.MAX ? 1 : 0;
  }

  private static int endOfRun(@Nullable Object[] block, int start) {
    int end = start + 1;
    while (end < block.length && Objects.deepEquals(block[start], block[end])) {
      end++;
    }
    return end;
  }
}
