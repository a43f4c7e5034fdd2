package dev.cortado.dataframe.internal.io.catalyst;

import dev.cortado.dataframe.internal.io.files.Notices;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Iterator;
import java.util.UUID;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.NullWritable;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcFile;
import org.apache.orc.Writer;
import org.apache.orc.impl.PhysicalFsWriter;
import org.apache.orc.impl.writer.WriterEncryptionVariant;
import org.apache.orc.mapred.OrcStruct;
import org.apache.orc.mapreduce.OrcMapreduceRecordWriter;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.orc.OrcFileFormat;
import org.apache.spark.sql.execution.datasources.orc.OrcSerializer;
import org.apache.spark.sql.execution.datasources.orc.OrcUtils;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Writes rows as one ORC file from the driver, with Spark's own mapping of types. */
public final class OrcOutput {
  private OrcOutput() {}

  public static void write(
      Iterator<InternalRow> rows, StructType schema, SparkSession session, OutputStream out)
      throws IOException {
    for (StructField field : schema.fields()) {
      if (!new OrcFileFormat().supportDataType(field.dataType())) {
        throw new IOException(
            "ORC has no type for column %s, which is %s; change it with astype"
                .formatted(Notices.literal(field.name()), field.dataType().simpleString()));
      }
    }
    OrcFile.WriterOptions options =
        OrcFile.writerOptions(session.sessionState().newHadoopConf())
            .setSchema(OrcUtils.orcTypeDescription(schema))
            .compress(CompressionKind.SNAPPY)
            .stripeSize(ParquetOutput.ROW_GROUP_BYTES);
    options.physicalWriter(
        new PhysicalFsWriter(
            new FSDataOutputStream(out, null), options, new WriterEncryptionVariant[0]));
    // The path is only the key under which ORC accounts for the writer's memory.
    try (Writer file = OrcFile.createWriter(new Path("file:/" + UUID.randomUUID()), options)) {
      OrcUtils.addSparkVersionMetadata(file);
      OrcMapreduceRecordWriter<OrcStruct> records = new OrcMapreduceRecordWriter<>(file);
      OrcSerializer serializer = new OrcSerializer(schema);
      while (rows.hasNext()) {
        records.write(NullWritable.get(), serializer.serialize(rows.next()));
      }
      records.close(null);
    }
  }
}
