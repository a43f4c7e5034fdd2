package dev.cortado.dataframe.files.kept;

import dev.cortado.dataframe.files.io.ByteStore;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Some rows of a table, at least one, which Spark gets as one batch.
 *
 * @param columns a {@link Segment} for each column; null where all values are missing
 * @param bytes their stored size
 */
public record Chunk(int rows, List<ByteStore.@Nullable Blob> columns, long bytes) {
  byte @Nullable [] segment(int column) {
    ByteStore.Blob blob = columns.get(column);
    return blob == null ? null : blob.read();
  }
}
