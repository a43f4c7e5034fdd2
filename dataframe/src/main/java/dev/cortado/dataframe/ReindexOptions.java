package dev.cortado.dataframe;

import dev.cortado.dataframe.internal.model.LogicalFrame;
import dev.cortado.dataframe.internal.ops.AsOf;
import dev.cortado.dataframe.internal.ops.Choice;
import dev.cortado.dataframe.internal.ops.LabelSelection;
import org.jspecify.annotations.Nullable;

/** The keyword arguments of {@code reindex} and {@code asfreq}. */
public final class ReindexOptions {
  private enum Method {
    FFILL,
    PAD,
    BFILL,
    BACKFILL,
    NEAREST
  }

  private AsOf.@Nullable Direction direction;
  private @Nullable Object fill;

  ReindexOptions() {}

  /** Where a new label gets its values: "ffill" from the one before, "bfill" or "nearest". */
  public ReindexOptions method(String name) {
    direction =
        switch (Choice.of(Method.class, name, "way to fill")) {
          case FFILL, PAD -> AsOf.Direction.BACKWARD;
          case BFILL, BACKFILL -> AsOf.Direction.FORWARD;
          case NEAREST -> AsOf.Direction.NEAREST;
        };
    return this;
  }

  /** What a new label has; by default, missing values. */
  public ReindexOptions fillValue(Object value) {
    fill = value;
    return this;
  }

  LogicalFrame reindex(LogicalFrame frame, LogicalFrame wanted) {
    return LabelSelection.reindex(frame, wanted, direction, fill);
  }
}
