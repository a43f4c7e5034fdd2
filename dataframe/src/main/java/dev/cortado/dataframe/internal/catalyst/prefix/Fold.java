package dev.cortado.dataframe.internal.catalyst.prefix;

import static java.util.Objects.requireNonNull;

import dev.cortado.dataframe.internal.model.PrefixScan;
import java.io.Serializable;
import java.util.Arrays;
import org.apache.commons.lang3.SerializationUtils;
import org.jspecify.annotations.Nullable;

/**
 * A scan whose result for a row follows from one state of all rows so far. States can be merged.
 */
interface Fold<S extends Serializable> extends PrefixScan {
  S none();

  S of(@Nullable Object value);

  S plus(S earlier, S later);

  @Nullable Object result(S state);

  @Override
  default @Nullable Object[] summarize(@Nullable Object[] block) {
    return summary(Arrays.stream(block).map(this::of).reduce(none(), this::plus));
  }

  @Override
  default @Nullable Object[] combine(@Nullable Object[] earlier, @Nullable Object[] later) {
    return summary(plus(state(earlier), state(later)));
  }

  @Override
  default @Nullable Object[] apply(
      @Nullable Object[] before, @Nullable Object[] block, @Nullable Object[] after) {
    @Nullable Object[] results = new Object[block.length];
    S state = state(before);
    for (int i = 0; i < block.length; i++) {
      state = plus(state, of(block[i]));
      results[i] = result(state);
    }
    return results;
  }

  @Override
  default int lookahead() {
    return 0;
  }

  /** As bytes, because Kryo cannot carry a record. */
  private Object[] summary(S state) {
    return new Object[] {SerializationUtils.serialize(state)};
  }

  private S state(@Nullable Object[] summary) {
    return summary.length == 0
        ? none()
        : SerializationUtils.deserialize((byte[]) requireNonNull(summary[0]));
  }
}
