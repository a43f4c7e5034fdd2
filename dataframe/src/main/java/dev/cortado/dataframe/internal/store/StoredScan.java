package dev.cortado.dataframe.internal.store;

import java.util.Arrays;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.apache.spark.sql.connector.read.Batch;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.connector.read.Statistics;
import org.apache.spark.sql.connector.read.SupportsReportStatistics;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** A query's view of kept rows: the columns that it uses, out of {@code all}. */
public record StoredScan(Partitions partitions, StructType all, StructType used)
    implements Scan, Batch, SupportsReportStatistics {
  @Override
  public StructType readSchema() {
    return used;
  }

  @Override
  public String description() {
    return "kept rows";
  }

  @Override
  public Batch toBatch() {
    return this;
  }

  @Override
  public ColumnarSupportMode columnarSupportMode() {
    return ColumnarSupportMode.SUPPORTED;
  }

  @Override
  public InputPartition[] planInputPartitions() {
    return partitions.plan();
  }

  @Override
  public PartitionReaderFactory createReaderFactory() {
    return new ChunkReaders(
        columns().toArray(),
        Arrays.stream(used.fields()).map(StructField::dataType).toArray(DataType[]::new));
  }

  @Override
  public Statistics estimateStatistics() {
    // Packed numbers take their full width in a query, and it is a query's cost that is wanted.
    long rows = partitions.rows();
    long bytes =
        Math.max(
            rows * Math.max(1, used.size()) * Long.BYTES,
            Math.max(1, columns().mapToLong(partitions::weight).sum()));
    return new Size(OptionalLong.of(bytes), OptionalLong.of(rows));
  }

  private IntStream columns() {
    return Arrays.stream(used.fieldNames()).mapToInt(all::fieldIndex);
  }

  private record Size(OptionalLong sizeInBytes, OptionalLong numRows) implements Statistics {}
}
