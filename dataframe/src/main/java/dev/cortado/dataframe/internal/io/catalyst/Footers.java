package dev.cortado.dataframe.internal.io.catalyst;

import dev.cortado.dataframe.internal.base.FrameException;
import dev.cortado.dataframe.internal.base.IoFailures;
import dev.cortado.dataframe.internal.io.files.Format;
import dev.cortado.dataframe.internal.io.files.ReadJob;
import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.orc.OrcFile;
import org.apache.parquet.hadoop.Footer;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.Type;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.execution.datasources.orc.OrcUtils;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;
import org.apache.spark.sql.execution.datasources.parquet.ParquetToSparkSchemaConverter;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.StructType;

/**
 * Reads the files' schemas on the driver. Spark would look at one file alone, dropping the columns
 * of the others, and would do so on an executor.
 */
final class Footers {
  private final Format format;
  private final Configuration settings;
  private final ReadJob job;

  /** The columns of times in nanoseconds, which are read as numbers, and whether each is in UTC. */
  private final Map<String, Boolean> nanosecondTimes = new LinkedHashMap<>();

  Footers(Format format, Configuration settings, ReadJob job) {
    this.format = format;
    this.settings = settings;
    this.job = job;
  }

  /** The columns of all files, matched by name. */
  StructType schema(List<FileStatus> files) throws IOException {
    StructType all = new StructType();
    job.expect(files.stream().mapToLong(FileStatus::getLen).sum());
    for (FileStatus file : files) {
      String name = files.size() == 1 ? job.name() : file.getPath().getName();
      try (InputStream in = file.getPath().getFileSystem(settings).open(file.getPath())) {
        format.check(name, in.readNBytes(Format.HEAD_BYTES));
      }
      StructType own = schemaOf(file, name);
      try {
        all = all.merge(own, true);
      } catch (Exception e) {
        throw new FrameException(
            "%s has other types than the files before it (%s). Read them apart, and use astype and concat."
                .formatted(name, IoFailures.reason(e)),
            e);
      }
      job.advance(file.getLen());
    }
    return all;
  }

  /** Makes times of the columns that pandas 2 wrote in nanoseconds. */
  Dataset<Row> withTimes(Dataset<Row> rows) {
    if (nanosecondTimes.isEmpty()) {
      return rows;
    }
    job.notices()
        .add(
            "%s: times in nanoseconds were read to the microsecond, in %s."
                .formatted(job.name(), String.join(", ", nanosecondTimes.keySet())));
    String[] names = rows.columns();
    // Names may be anything; positions are safe to spell in SQL.
    String[] positions =
        IntStream.range(0, names.length)
            .mapToObj(position -> "c" + position)
            .toArray(String[]::new);
    Column[] columns = new Column[names.length];
    for (int position = 0; position < names.length; position++) {
      Boolean inUtc = nanosecondTimes.get(names[position]);
      String micros = "(%1$s - pmod(%1$s, 1000)) div 1000".formatted(positions[position]);
      String time =
          inUtc == null
              ? positions[position]
              : inUtc
                  ? "timestamp_micros(" + micros + ")"
                  : "TIMESTAMP_NTZ'1970-01-01 00:00:00' + INTERVAL '0.000001' SECOND * ("
                      + micros
                      + ")";
      columns[position] = functions.expr(time).as(names[position]);
    }
    return rows.toDF(positions).select(columns);
  }

  private StructType schemaOf(FileStatus file, String name) {
    try {
      return format == Format.PARQUET ? parquetSchema(file) : orcSchema(file);
    } catch (Exception e) {
      // The libraries tell of a bad footer in many ways, and Scala does not declare its own.
      throw new FrameException(
          "%s is cut short, damaged, or of a type that Spark lacks (%s). Get the file again."
              .formatted(name, IoFailures.reason(e).replaceFirst("^.* is not a ", "not a ")),
          e);
    }
  }

  private StructType parquetSchema(FileStatus file) throws IOException {
    try (ParquetFileReader reader =
        ParquetFileReader.open(HadoopInputFile.fromStatus(file, settings))) {
      ParquetMetadata footer = reader.getFooter();
      for (Type column : footer.getFileMetaData().getSchema().getFields()) {
        if (column.getLogicalTypeAnnotation()
                instanceof LogicalTypeAnnotation.TimestampLogicalTypeAnnotation time
            && time.getUnit() == LogicalTypeAnnotation.TimeUnit.NANOS) {
          nanosecondTimes.put(column.getName(), time.isAdjustedToUTC());
        }
      }
      SQLConf conversion = new SQLConf();
      conversion.setConfString("spark.sql.legacy.parquet.nanosAsLong", "true");
      conversion.setConfString("spark.sql.caseSensitive", "true");
      return ParquetFileFormat.readSchemaFromFooter(
          new Footer(file.getPath(), footer), new ParquetToSparkSchemaConverter(conversion));
    }
  }

  private StructType orcSchema(FileStatus file) throws IOException {
    try (org.apache.orc.Reader reader =
        OrcFile.createReader(file.getPath(), OrcFile.readerOptions(settings))) {
      return OrcUtils.toCatalystSchema(reader.getSchema());
    }
  }
}
