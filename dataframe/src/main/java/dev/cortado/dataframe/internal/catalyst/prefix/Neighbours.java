package dev.cortado.dataframe.internal.catalyst.prefix;

import dev.cortado.dataframe.internal.model.PrefixScan;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A scan that looks a fixed number of rows back and ahead. A summary is the stretch itself with its
 * middle cut out.
 */
interface Neighbours extends PrefixScan {
  @Override
  int lookback();

  /** The results for {@code values[from]} up to {@code values[to]}. */
  @Nullable Object[] compute(@Nullable Object[] values, int from, int to);

  @Override
  default @Nullable Object[] summarize(@Nullable Object[] block) {
    if (block.length <= lookahead() + lookback()) {
      return block;
    }
    return join(first(block, lookahead()), last(block, lookback()));
  }

  @Override
  default @Nullable Object[] combine(@Nullable Object[] earlier, @Nullable Object[] later) {
    return summarize(join(earlier, later));
  }

  @Override
  default @Nullable Object[] apply(
      @Nullable Object[] before, @Nullable Object[] block, @Nullable Object[] after) {
    @Nullable Object[] back = last(before, lookback());
    return compute(
        join(join(back, block), first(after, lookahead())),
        back.length,
        back.length + block.length);
  }

  private static @Nullable Object[] first(@Nullable Object[] values, int count) {
    return Arrays.copyOf(values, Math.min(count, values.length));
  }

  private static @Nullable Object[] last(@Nullable Object[] values, int count) {
    return Arrays.copyOfRange(values, Math.max(0, values.length - count), values.length);
  }

  private static @Nullable Object[] join(@Nullable Object[] a, @Nullable Object[] b) {
    @Nullable Object[] both = Arrays.copyOf(a, a.length + b.length);
    System.arraycopy(b, 0, both, a.length, b.length);
    return both;
  }
}
