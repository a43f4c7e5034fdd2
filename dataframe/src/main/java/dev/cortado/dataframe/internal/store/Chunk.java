package dev.cortado.dataframe.internal.store;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Some rows of a table, at least one, which Spark gets as one batch.
 *
 * @param columns a segment for each; null where all values are missing
 */
public record Chunk(int rows, List<Segment.@Nullable Stored> columns) {
  byte @Nullable [] segment(int column) {
    Segment.Stored stored = columns.get(column);
    return stored == null ? null : stored.blob().read();
  }

  long weight(int column) {
    Segment.Stored stored = columns.get(column);
    return stored == null ? 0 : stored.weight();
  }
}
