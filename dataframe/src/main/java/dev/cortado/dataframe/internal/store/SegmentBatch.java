package dev.cortado.dataframe.internal.store;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Iterator;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.columnar.CachedBatch;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/**
 * Some rows as {@link Segment}s that a task made, for Spark to cache or to send to the driver. It
 * is no record, which Kryo could not write.
 */
public final class SegmentBatch implements CachedBatch, Serializable {
  private final int rows;
  private final long bytes;
  private final byte[] @Nullable [] segments;

  private SegmentBatch(ChunkBuilder chunk) {
    rows = chunk.rows();
    bytes = chunk.bytes();
    segments =
        chunk.build().stream()
            .map(segment -> segment == null ? null : segment.bytes())
            .toArray(byte[][]::new);
  }

  /** Whether every column has an encoding of its own. The others gain nothing by this form. */
  public static boolean suits(StructType schema) {
    return Arrays.stream(schema.fields())
        .allMatch(field -> SegmentBuilder.hasEncoding(field.dataType()));
  }

  /** Packs rows as they are asked for, up to {@code most} of them. */
  public static Iterator<SegmentBatch> pack(
      Iterator<InternalRow> rows, DataType[] types, long most) {
    ChunkBuilder chunk = new ChunkBuilder(types);
    return new Iterator<>() {
      private long taken;

      @Override
      public boolean hasNext() {
        return taken < most && rows.hasNext();
      }

      @Override
      public SegmentBatch next() {
        for (; !chunk.isFull() && hasNext(); taken++) {
          chunk.add(rows.next());
        }
        return new SegmentBatch(chunk);
      }
    };
  }

  @Override
  public int numRows() {
    return rows;
  }

  @Override
  public long sizeInBytes() {
    return bytes;
  }

  /** The iterator reuses its row. */
  public Iterator<InternalRow> rows(DataType[] types) {
    return read(IntStream.range(0, types.length).toArray(), types).rowIterator();
  }

  ColumnarBatch read(int[] columns, DataType[] types) {
    ColumnVector[] vectors = new ColumnVector[columns.length];
    Arrays.setAll(vectors, i -> SegmentVector.of(segments[columns[i]], rows, types[i]));
    return new ColumnarBatch(vectors, rows);
  }
}
