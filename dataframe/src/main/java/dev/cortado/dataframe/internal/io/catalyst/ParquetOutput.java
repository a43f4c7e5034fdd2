package dev.cortado.dataframe.internal.io.catalyst;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Iterator;
import org.apache.commons.io.output.CountingOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Job;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.api.WriteSupport;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.DelegatingPositionOutputStream;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;
import org.apache.spark.sql.execution.datasources.parquet.ParquetWriteSupport;
import org.apache.spark.sql.types.StructType;

/** Writes rows as one Parquet file from the driver, with Spark's own mapping of types. */
public final class ParquetOutput extends ParquetWriter.Builder<InternalRow, ParquetOutput> {
  /** Small enough that a file of middling size can be read on several cores. */
  static final long ROW_GROUP_BYTES = 16 << 20;

  private ParquetOutput(OutputStream out) {
    super(new Target(new CountingOutputStream(out)));
  }

  public static void write(
      Iterator<InternalRow> rows, StructType schema, SparkSession session, OutputStream out)
      throws IOException {
    Job job = Job.getInstance(session.sessionState().newHadoopConf());
    new ParquetFileFormat()
        .prepareWrite(session, job, scala.collection.immutable.Map$.MODULE$.empty(), schema);
    // Spark's default, INT96, is deprecated, and pandas reads it without its zone.
    job.getConfiguration().set("spark.sql.parquet.outputTimestampType", "TIMESTAMP_MICROS");

    try (ParquetWriter<InternalRow> writer =
        new ParquetOutput(out)
            .withConf(job.getConfiguration())
            .withCompressionCodec(CompressionCodecName.SNAPPY)
            .withRowGroupSize(ROW_GROUP_BYTES)
            .withExtraMetaData(PandasMetadata.ofZones(schema))
            .build()) {
      while (rows.hasNext()) {
        writer.write(rows.next());
      }
    }
  }

  @Override
  protected ParquetOutput self() {
    return this;
  }

  @Override
  @SuppressWarnings("deprecation") // Deprecated, yet abstract.
  protected WriteSupport<InternalRow> getWriteSupport(Configuration settings) {
    return new ParquetWriteSupport();
  }

  private record Target(CountingOutputStream out) implements OutputFile {
    @Override
    public PositionOutputStream create(long blockSize) {
      return new DelegatingPositionOutputStream(out) {
        @Override
        public long getPos() {
          return out.getByteCount();
        }
      };
    }

    @Override
    public PositionOutputStream createOrOverwrite(long blockSize) {
      return create(blockSize);
    }

    @Override
    public boolean supportsBlockSize() {
      return false;
    }

    @Override
    public long defaultBlockSize() {
      return 0;
    }
  }
}
