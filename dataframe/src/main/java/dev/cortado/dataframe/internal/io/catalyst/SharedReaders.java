package dev.cortado.dataframe.internal.io.catalyst;

import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.execution.datasources.v2.parquet.ParquetPartitionReaderFactory;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/**
 * Lets one factory serve both reads on the driver and jobs. Spark's factory for Parquet holds on to
 * its last reader, and can then no longer be sent to a task; so the driver reads through copies.
 */
final class SharedReaders implements PartitionReaderFactory {
  private final PartitionReaderFactory shared;

  /** Null in a task, which has a copy already. */
  private final transient @Nullable ParquetPartitionReaderFactory original;

  SharedReaders(PartitionReaderFactory factory) {
    shared = factory;
    original = factory instanceof ParquetPartitionReaderFactory parquet ? parquet : null;
  }

  @Override
  public boolean supportColumnarReads(InputPartition partition) {
    return shared.supportColumnarReads(partition);
  }

  @Override
  public PartitionReader<InternalRow> createReader(InputPartition partition) {
    return own().createReader(partition);
  }

  @Override
  public PartitionReader<ColumnarBatch> createColumnarReader(InputPartition partition) {
    return own().createColumnarReader(partition);
  }

  private PartitionReaderFactory own() {
    return original == null
        ? shared
        : original.copy(
            original.sqlConf(),
            original.broadcastedConf(),
            original.dataSchema(),
            original.readDataSchema(),
            original.partitionSchema(),
            original.filters(),
            original.aggregation(),
            original.options());
  }
}
