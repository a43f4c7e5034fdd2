package dev.cortado.dataframe.internal.catalyst.prefix;

import static java.util.Objects.requireNonNull;

import dev.cortado.dataframe.internal.model.PrefixScan;
import java.util.Arrays;
import java.util.Objects;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/**
 * A scan that never looks ahead, begun anew for each group. Rows come sorted by group, and a value
 * is a struct of the group's key and a {@code type}. A summary is the last key, and the scan's own
 * summary of that group.
 */
public record Segmented(PrefixScan scan, DataType keyType, DataType type) implements PrefixScan {
  private static final Object[] NOTHING = {};

  @Override
  public @Nullable Object[] summarize(@Nullable Object[] block) {
    Object key = key(block, block.length - 1);
    int start = block.length - 1;
    while (start > 0 && key.equals(key(block, start - 1))) {
      start--;
    }
    return new Object[] {key, scan.summarize(values(block, start, block.length))};
  }

  @Override
  public @Nullable Object[] combine(@Nullable Object[] earlier, @Nullable Object[] later) {
    return Objects.equals(earlier[0], later[0])
        ? new Object[] {later[0], scan.combine(inner(earlier), inner(later))}
        : later;
  }

  @Override
  public @Nullable Object[] apply(
      @Nullable Object[] before, @Nullable Object[] block, @Nullable Object[] after) {
    @Nullable Object[] results = new Object[block.length];
    int start = 0;
    while (start < block.length) {
      Object key = key(block, start);
      int end = start + 1;
      while (end < block.length && key.equals(key(block, end))) {
        end++;
      }
      @Nullable Object[] begun =
          before.length > 0 && key.equals(before[0]) ? inner(before) : NOTHING;
      System.arraycopy(
          scan.apply(begun, values(block, start, end), NOTHING), 0, results, start, end - start);
      start = end;
    }
    return results;
  }

  private Object key(@Nullable Object[] block, int index) {
    return ((InternalRow) requireNonNull(block[index])).get(0, keyType);
  }

  private @Nullable Object[] values(@Nullable Object[] block, int start, int end) {
    return Arrays.stream(block, start, end).map(row -> ((InternalRow) row).get(1, type)).toArray();
  }

  private static @Nullable Object[] inner(@Nullable Object[] summary) {
    return (Object[]) requireNonNull(summary[1]);
  }

  @Override
  public int lookahead() {
    return 0;
  }

  @Override
  public int lookback() {
    return scan.lookback();
  }
}
