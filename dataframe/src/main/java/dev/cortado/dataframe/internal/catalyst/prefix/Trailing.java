package dev.cortado.dataframe.internal.catalyst.prefix;

import static java.util.Objects.requireNonNull;

import dev.cortado.dataframe.internal.base.FrameException;
import dev.cortado.dataframe.internal.model.PrefixScan;
import java.util.Arrays;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/**
 * A statistic of the rows that lie less than a length of time before each row, and of that row. A
 * value is a struct of a time in microseconds and a {@code type}. A summary is the last window.
 */
public record Trailing(WindowStatistic statistic, long micros, DataType type)
    implements PrefixScan {
  /** The most rows in one window, since that many are held at the edge of a partition. */
  public static final int MOST_ROWS = 1_000_000;

  @Override
  public @Nullable Object[] summarize(@Nullable Object[] block) {
    int last = block.length - 1;
    return Arrays.copyOfRange(block, starts(block)[last], last + 1);
  }

  @Override
  public @Nullable Object[] combine(@Nullable Object[] earlier, @Nullable Object[] later) {
    return summarize(ArrayUtils.addAll(earlier, later));
  }

  @Override
  public @Nullable Object[] apply(
      @Nullable Object[] before, @Nullable Object[] block, @Nullable Object[] after) {
    @Nullable Object[] rows = ArrayUtils.addAll(before, block);
    int[] starts = starts(rows);
    @Nullable Object[] values = new Object[rows.length];
    Arrays.setAll(values, i -> row(rows, i).get(1, type));
    return statistic.over(values, before.length, rows.length, i -> starts[i], i -> i + 1);
  }

  private int[] starts(@Nullable Object[] rows) {
    int[] starts = new int[rows.length];
    for (int i = 0, start = 0; i < rows.length; i++) {
      long time = row(rows, i).getLong(0);
      if (row(rows, i).isNullAt(0) || (i > 0 && time < row(rows, i - 1).getLong(0))) {
        throw new FrameException(
            "A window of time needs times that never go back, and none missing. Use sortIndex() or sortValues(column), and dropna(column), first.");
      }
      while (time - row(rows, start).getLong(0) >= micros) {
        start++;
      }
      if (i - start >= MOST_ROWS) {
        throw new FrameException(
            "A window of time, or an expanding quantile, may hold up to %,d rows. For more, resample first."
                .formatted(MOST_ROWS));
      }
      starts[i] = start;
    }
    return starts;
  }

  private static InternalRow row(@Nullable Object[] rows, int index) {
    return (InternalRow) requireNonNull(rows[index]);
  }

  @Override
  public int lookahead() {
    return 0;
  }

  @Override
  public int lookback() {
    return statistic.kind() == WindowStatistic.Kind.VALUES ? 0 : MOST_ROWS;
  }
}
