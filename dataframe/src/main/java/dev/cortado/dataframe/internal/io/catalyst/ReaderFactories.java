package dev.cortado.dataframe.internal.io.catalyst;

import java.util.Map;
import org.apache.commons.collections4.map.LRUMap;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.execution.datasources.v2.FileScan;

/**
 * The reader factories of a table's latest scans. Making one broadcasts all of Hadoop's settings,
 * and each query asks several times. Any thread may use it.
 */
final class ReaderFactories {
  private static final int MOST_KEPT = 8;

  private final Map<FileScan, PartitionReaderFactory> latest = new LRUMap<>(MOST_KEPT);

  /** Scans are equal if they read the same columns under the same filters. */
  synchronized PartitionReaderFactory of(FileScan scan) {
    return latest.computeIfAbsent(scan, FileScan::createReaderFactory);
  }
}
