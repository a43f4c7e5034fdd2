package dev.cortado.dataframe.internal.io.catalyst;

import dev.cortado.dataframe.internal.base.FrameException;
import dev.cortado.dataframe.internal.engine.sql.FileRead;
import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.connector.expressions.filter.Predicate;
import org.apache.spark.sql.connector.read.Batch;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.connector.read.Statistics;
import org.apache.spark.sql.connector.read.SupportsPushDownRequiredColumns;
import org.apache.spark.sql.connector.read.SupportsReportStatistics;
import org.apache.spark.sql.execution.datasources.FilePartition;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.execution.datasources.v2.FileScan;
import org.apache.spark.sql.execution.datasources.v2.FileScanBuilder;
import org.apache.spark.sql.internal.connector.SupportsPushDownCatalystFilters;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.Seq;

/** Spark's scan of files, with its partitions in the order of the files' names, not their sizes. */
final class OrderedScan implements Scan, Batch, FileRead, SupportsReportStatistics {
  private final FileScan scan;
  private final String name;
  private final Map<FileScan, PartitionReaderFactory> readers;

  private OrderedScan(FileScan scan, String name, Map<FileScan, PartitionReaderFactory> readers) {
    this.readers = readers;
    this.scan = scan;
    this.name = name;
  }

  /**
   * Passes a query's columns and filters on to Spark's own builder.
   *
   * @param readers those of the table's latest scans, for any thread
   */
  record Builder(ScanBuilder files, String name, Map<FileScan, PartitionReaderFactory> readers)
      implements SupportsPushDownRequiredColumns, SupportsPushDownCatalystFilters {
    @Override
    public void pruneColumns(StructType required) {
      ((FileScanBuilder) files).pruneColumns(required);
    }

    @Override
    public Seq<Expression> pushFilters(Seq<Expression> filters) {
      return ((FileScanBuilder) files).pushFilters(filters);
    }

    @Override
    public Predicate[] pushedFilters() {
      return ((FileScanBuilder) files).pushedFilters();
    }

    @Override
    public Scan build() {
      return new OrderedScan((FileScan) files.build(), name, readers);
    }
  }

  @Override
  public FileScan files() {
    return scan;
  }

  @Override
  public InputPartition[] planInputPartitions() {
    InputPartition[] bySize = scan.planInputPartitions();
    List<PartitionedFile> splits =
        Arrays.stream(bySize)
            .flatMap(partition -> Arrays.stream(((FilePartition) partition).files()))
            .sorted(
                Comparator.comparing(PartitionedFile::toPath)
                    .thenComparingLong(PartitionedFile::start))
            .toList();
    splits.stream()
        .filter(split -> split.start() == 0 && "file".equals(split.pathUri().getScheme()))
        .forEach(this::requireUnchanged);
    long total = splits.stream().mapToLong(PartitionedFile::length).sum();
    List<InputPartition> partitions = new ArrayList<>();
    List<PartitionedFile> open = new ArrayList<>();
    long through = 0;
    for (PartitionedFile split : splits) {
      open.add(split);
      through += split.length();
      if (through * bySize.length >= total * (partitions.size() + 1)) {
        partitions.add(new FilePartition(partitions.size(), open.toArray(PartitionedFile[]::new)));
        open.clear();
      }
    }
    return partitions.toArray(InputPartition[]::new);
  }

  @Override
  public PartitionReaderFactory createReaderFactory() {
    // Making one broadcasts all of Hadoop's settings, and each query asks several times.
    return readers.computeIfAbsent(scan, files -> new SharedReaders(files.createReaderFactory()));
  }

  @Override
  public StructType readSchema() {
    return scan.readSchema();
  }

  @Override
  public String description() {
    return scan.description();
  }

  @Override
  public Batch toBatch() {
    return this;
  }

  @Override
  public Statistics estimateStatistics() {
    return scan.estimateStatistics();
  }

  /** Equal scans in one query share their shuffles. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof OrderedScan ordered && scan.equals(ordered.scan);
  }

  @Override
  public int hashCode() {
    return scan.hashCode();
  }

  /** Spark would read a replaced file by its former length. */
  private void requireUnchanged(PartitionedFile split) {
    File file = new File(split.pathUri());
    if (file.length() != split.fileSize() || file.lastModified() != split.modificationTime()) {
      throw new FrameException(
          name
              + " has changed since it was read, and is too large to have been kept. Read it again.");
    }
  }
}
