package dev.cortado.dataframe.internal.comet;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.cortado.dataframe.internal.catalyst.Catalyst;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.collections4.map.LRUMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.HadoopReadOptions;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.FileMetaData;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.apache.spark.sql.execution.datasources.DataSourceUtils;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.parquet.ParquetOptions;
import org.apache.spark.sql.execution.datasources.parquet.ParquetToSparkSchemaConverter;
import org.apache.spark.sql.internal.LegacyBehaviorPolicy;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.DatetimeType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import scala.Function1;

/**
 * Finds from their footers whether files need nothing of a reader but decoding. Comet ignores the
 * old calendar of Spark 2's files, converts types more freely, and finds credentials its own way.
 */
final class PlainParquet {
  private record Version(Path path, long length, long modified) {}

  /** A file's schema, and whether its dates and times are in today's calendar. */
  private record Footer(MessageType schema, boolean gregorian) {}

  private static final Map<Version, Footer> FOOTERS =
      Collections.synchronizedMap(new LRUMap<>(20_000));

  private PlainParquet() {}

  /** Whether all the files are local, and hold these columns with just these names and types. */
  static boolean holds(HadoopFsRelation files, StructType columns) {
    SQLConf conf = SQLConf.get();
    ParquetOptions options = new ParquetOptions(files.options(), conf);
    boolean rebases =
        !options.datetimeRebaseModeInRead().equals("CORRECTED")
            || !options.int96RebaseModeInRead().equals("CORRECTED");
    if (conf.parquetFieldIdReadEnabled()
        || !files.location().rootPaths().forall(PlainParquet::isLocal)) {
      return false;
    }
    boolean timeless = !columns.existsRecursively(DatetimeType.class::isInstance);
    Configuration hadoop = files.sparkSession().sparkContext().hadoopConfiguration();
    ParquetToSparkSchemaConverter types = new ParquetToSparkSchemaConverter(conf);
    try {
      return asJava(files.location().listFiles(Catalyst.seq(List.of()), Catalyst.seq(List.of())))
          .stream()
          .flatMap(folder -> asJava(folder.files()).stream())
          .map(file -> footer(file.fileStatus(), hadoop))
          .distinct()
          .allMatch(
              footer ->
                  (timeless || (footer.gregorian() && !rebases))
                      && Arrays.stream(columns.fields())
                          .allMatch(column -> has(footer.schema(), column, types)));
    } catch (Exception e) {
      // A file that cannot be read, or a type that Spark lacks: its own scan knows what to do.
      return false;
    }
  }

  private static boolean isLocal(Path path) {
    return "file".equals(path.toUri().getScheme());
  }

  private static boolean has(
      MessageType file, StructField column, ParquetToSparkSchemaConverter types) {
    List<Type> named =
        file.getFields().stream()
            .filter(field -> field.getName().equalsIgnoreCase(column.name()))
            .toList();
    return named.size() == 1
        && named.get(0).isPrimitive()
        && named.get(0).getName().equals(column.name())
        && types.convert(new MessageType("", named)).apply(0).dataType().equals(column.dataType());
  }

  private static Footer footer(FileStatus file, Configuration hadoop) {
    return FOOTERS.computeIfAbsent(
        new Version(file.getPath(), file.getLen(), file.getModificationTime()),
        version -> read(file, hadoop));
  }

  private static Footer read(FileStatus file, Configuration hadoop) {
    try (ParquetFileReader reader =
        ParquetFileReader.open(
            HadoopInputFile.fromStatus(file, hadoop),
            HadoopReadOptions.builder(hadoop)
                .withMetadataFilter(ParquetMetadataConverter.SKIP_ROW_GROUPS)
                .build())) {
      FileMetaData footer = reader.getFileMetaData();
      Function1<String, String> notes = footer.getKeyValueMetaData()::get;
      return new Footer(
          footer.getSchema(),
          Stream.of(
                  DataSourceUtils.datetimeRebaseSpec(notes, "CORRECTED"),
                  DataSourceUtils.int96RebaseSpec(notes, "CORRECTED"))
              .allMatch(spec -> spec.mode().equals(LegacyBehaviorPolicy.CORRECTED())));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
