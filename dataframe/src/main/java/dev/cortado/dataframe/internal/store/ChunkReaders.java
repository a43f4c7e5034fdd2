package dev.cortado.dataframe.internal.store;

import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/** Decodes the columns that a query uses, a chunk at a time, on a task's thread. */
final class ChunkReaders implements PartitionReaderFactory {

  private final int[] columns;
  private final DataType[] types;

  ChunkReaders(int[] columns, DataType[] types) {
    this.columns = columns;
    this.types = types;
  }

  @Override
  public boolean supportColumnarReads(InputPartition partition) {
    return true;
  }

  @Override
  public PartitionReader<InternalRow> createReader(InputPartition partition) {
    throw new UnsupportedOperationException("Kept rows are read in columns");
  }

  @Override
  public PartitionReader<ColumnarBatch> createColumnarReader(InputPartition partition) {
    StoredPartition kept = (StoredPartition) partition;
    return new PartitionReader<>() {
      private int chunk = -1;

      @Override
      public boolean next() {
        return ++chunk < kept.chunks();
      }

      @Override
      public ColumnarBatch get() {
        return kept.batch(chunk, columns, types);
      }

      @Override
      public void close() {}
    };
  }
}
