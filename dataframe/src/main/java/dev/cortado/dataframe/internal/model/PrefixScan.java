package dev.cortado.dataframe.internal.model;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A computation along a column that needs only a short summary of the rest of the column to handle
 * one block of it.
 *
 * <p>Values are in Spark's internal form, with null for missing. Summaries are plain arrays, which
 * every serializer can carry; the empty array sums up no rows.
 */
public interface PrefixScan extends Serializable {
  /** Sums up a block, which is not empty. */
  @Nullable Object[] summarize(@Nullable Object[] block);

  /** Sums up two neighbouring stretches, neither of which is empty. Must be associative. */
  @Nullable Object[] combine(@Nullable Object[] earlier, @Nullable Object[] later);

  /** The results for a block, given summaries of all that lies before it and after it. */
  @Nullable Object[] apply(
      @Nullable Object[] before, @Nullable Object[] block, @Nullable Object[] after);

  /** How many values a summary of what follows a block holds; 0 if the scan never looks there. */
  int lookahead();

  /** How many values a summary of what precedes a block may hold, if that is many. */
  default int lookback() {
    return 0;
  }
}
