package dev.cortado.dataframe.internal.io.catalyst;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.hadoop.CodecFactory;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.schema.MessageType;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.parquet.ParquetWriteSupport;
import org.apache.spark.sql.types.StructType;

/**
 * Encodes a Parquet row group of the usual scalar types a page at a time. The library's writer
 * passes each value through the layers that nested types need, which takes most of its time.
 */
final class FlatRowGroup {
  private FlatRowGroup() {}

  static boolean suits(SparkSession session, StructType schema, MessageType stored) {
    return session.conf().get("spark.sql.parquet.datetimeRebaseModeInWrite").equals("CORRECTED")
        && IntStream.range(0, schema.size())
            .allMatch(i -> FlatColumn.suits(schema.apply(i).dataType(), stored.getType(i)));
  }

  /** The next rows, as a file of one row group. */
  static byte[] encode(Iterator<InternalRow> rows, StructType schema, Configuration settings)
      throws IOException {
    MessageType stored = new ParquetWriteSupport().init(settings).getSchema();
    List<ColumnDescriptor> descriptors = stored.getColumns();
    CompressionCodecFactory codecs =
        new CodecFactory(settings, ParquetProperties.DEFAULT_PAGE_SIZE);
    try (ColumnChunkPageWriteStore pages =
        new ColumnChunkPageWriteStore(
            codecs.getCompressor(ParquetStreams.CODEC),
            stored,
            HeapByteBufferAllocator.getInstance(),
            ParquetProperties.DEFAULT_COLUMN_INDEX_TRUNCATE_LENGTH)) {
      FlatColumn[] columns = new FlatColumn[schema.size()];
      Arrays.setAll(
          columns,
          i ->
              new FlatColumn(
                  i,
                  schema.apply(i).dataType(),
                  descriptors.get(i),
                  pages.getPageWriter(descriptors.get(i))));
      long count = fill(columns, rows);
      for (FlatColumn column : columns) {
        column.finish();
      }
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      ParquetFileWriter file = ParquetStreams.start(stored, bytes);
      file.startBlock(count);
      pages.flushToFileWriter(file);
      file.endBlock();
      file.end(Map.of());
      return bytes.toByteArray();
    } finally {
      codecs.release();
    }
  }

  /** Returns how many rows it took. */
  private static long fill(FlatColumn[] columns, Iterator<InternalRow> rows) throws IOException {
    long count = 0;
    for (long bytes = 0; bytes < ParquetOutput.ROW_GROUP_BYTES && rows.hasNext(); ) {
      for (int i = 0; i < ParquetOutput.ROWS_BETWEEN_SIZE_CHECKS && rows.hasNext(); i++) {
        InternalRow row = rows.next();
        for (FlatColumn column : columns) {
          column.add(row);
        }
        count++;
      }
      bytes = 0;
      for (FlatColumn column : columns) {
        column.endPageIfFull();
        bytes += column.bytes();
      }
    }
    return count;
  }
}
