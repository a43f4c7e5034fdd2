package dev.cortado.dataframe;

import dev.cortado.dataframe.internal.model.LogicalFrame;
import dev.cortado.dataframe.internal.ops.Pivots;
import dev.cortado.dataframe.internal.ops.Scalars;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The keyword arguments of {@code unstack}. */
public final class UnstackOptions {
  private List<?> levels = List.of(-1);
  private @Nullable Object fill;

  UnstackOptions() {}

  /** The labels that become columns, by name or by number from 0; by default, the last. */
  public UnstackOptions level(Object... names) {
    levels = Scalars.flatten(names);
    return this;
  }

  /** What an empty cell holds; by default it is missing. */
  public UnstackOptions fillValue(Object value) {
    fill = value;
    return this;
  }

  LogicalFrame unstack(LogicalFrame frame) {
    return Pivots.unstack(frame, levels, fill);
  }
}
