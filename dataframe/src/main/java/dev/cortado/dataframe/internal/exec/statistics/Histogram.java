package dev.cortado.dataframe.internal.exec.statistics;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The values of a column that lie in a range: counted in buckets or, if they are few, kept. */
final class Histogram implements Serializable {

  /** The {@code count} values of a column from {@code low} to {@code high}, both included. */
  record Range(int column, double low, double high, long count) implements Serializable {}

  private final int column;
  private final double low;
  private final double high;
  private final boolean byValue;
  private final int shift;
  private final long[] counts;
  private final double[] least;
  private final double[] greatest;
  private double[] kept = new double[0];
  private int keptCount;

  /**
   * Makes an empty tally.
   *
   * @param size how many buckets to use, or values to keep
   * @param evenWidths whether buckets are of one width, which suits most data; otherwise each spans
   *     as many doubles, which bounds the number of passes
   */
  Histogram(Range range, int size, boolean evenWidths) {
    column = range.column();
    low = range.low();
    high = range.high();
    byValue = evenWidths && Double.isFinite(high - low);
    int buckets = range.count() <= size ? 0 : Integer.highestOneBit(size);
    int spanBits = Long.SIZE - Long.numberOfLeadingZeros(place(high) - place(low));
    shift = Math.max(0, spanBits - Integer.numberOfTrailingZeros(buckets));
    counts = new long[buckets];
    least = new double[buckets];
    greatest = new double[buckets];
    Arrays.fill(least, Double.POSITIVE_INFINITY);
    Arrays.fill(greatest, Double.NEGATIVE_INFINITY);
  }

  /** A double's place among all doubles. */
  private static long place(double value) {
    long bits = Double.doubleToRawLongBits(value);
    return bits < 0 ? bits ^ Long.MAX_VALUE : bits;
  }

  void add(double[][] block) {
    for (double value : block[column]) {
      // Half of all values lie on either side of a median, so two tests would be hard to predict.
      if (Math.max(low, Math.min(high, value)) == value) {
        add(value + 0.0); // Adding 0 turns -0.0 into 0.0.
      }
    }
  }

  private void add(double value) {
    if (counts.length == 0) {
      if (keptCount == kept.length) {
        kept = Arrays.copyOf(kept, 2 * keptCount + 16);
      }
      kept[keptCount++] = value;
      return;
    }
    int bucket =
        byValue
            ? (int) ((value - low) / (high - low) * (counts.length - 1))
            : (int) ((place(value) - place(low)) >>> shift);
    counts[bucket]++;
    least[bucket] = Math.min(least[bucket], value);
    greatest[bucket] = Math.max(greatest[bucket], value);
  }

  void merge(Histogram other) {
    for (int i = 0; i < other.keptCount; i++) {
      add(other.kept[i]);
    }
    for (int i = 0; i < counts.length; i++) {
      counts[i] += other.counts[i];
      least[i] = Math.min(least[i], other.least[i]);
      greatest[i] = Math.max(greatest[i], other.greatest[i]);
    }
  }

  /** The occupied parts of the range, in order. */
  List<Range> buckets() {
    List<Range> buckets = new ArrayList<>();
    Arrays.sort(kept, 0, keptCount);
    for (int i = 0; i < keptCount; i++) {
      buckets.add(new Range(column, kept[i], kept[i], 1));
    }
    for (int i = 0; i < counts.length; i++) {
      if (counts[i] > 0) {
        buckets.add(new Range(column, least[i], greatest[i], counts[i]));
      }
    }
    return buckets;
  }
}
