package dev.cortado.dataframe.internal.store;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/** Gathers rows into the segments of one chunk after another. One thread may use it. */
final class ChunkBuilder {
  private static final int CHUNK_VALUES = 100_000;
  private static final int CHUNK_BYTES = 4 << 20;

  private final SegmentBuilder[] columns;
  private int rows;
  private long contentBytes;

  ChunkBuilder(DataType[] types) {
    columns = Arrays.stream(types).map(SegmentBuilder::new).toArray(SegmentBuilder[]::new);
  }

  /** Copies a row, which the caller may then reuse. */
  void add(InternalRow row) {
    for (int column = 0; column < columns.length; column++) {
      contentBytes += columns[column].add(row, column);
    }
    rows++;
  }

  int rows() {
    return rows;
  }

  /** About what the rows take unpacked. */
  long bytes() {
    return (long) Long.BYTES * rows * columns.length + contentBytes;
  }

  boolean isFull() {
    return rows * Math.max(1, columns.length) >= CHUNK_VALUES || contentBytes >= CHUNK_BYTES;
  }

  /** Ends the chunk. A column whose values are all missing gets null. */
  List<@Nullable Segment> build() {
    List<@Nullable Segment> segments = new ArrayList<>();
    for (SegmentBuilder column : columns) {
      segments.add(column.hasValues() ? column.build() : null);
      column.clear();
    }
    rows = 0;
    contentBytes = 0;
    return segments;
  }
}
