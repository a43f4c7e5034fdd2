package dev.cortado.dataframe.internal.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cortado.dataframe.internal.io.catalyst.ColumnarFiles;
import dev.cortado.dataframe.internal.io.csv.CsvFile;
import dev.cortado.dataframe.internal.io.excel.WorkbookFile;
import dev.cortado.dataframe.internal.io.files.Format;
import dev.cortado.dataframe.internal.io.files.InputFile;
import dev.cortado.dataframe.internal.io.files.InputFiles;
import dev.cortado.dataframe.internal.io.files.ReadJob;
import dev.cortado.dataframe.internal.io.json.JsonFiles;
import dev.cortado.dataframe.internal.io.layout.LayoutRules;
import dev.cortado.dataframe.internal.io.table.TableBuilder;
import dev.cortado.dataframe.internal.io.typing.ColumnRules;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/**
 * The columns that reading a local file with no options would give, for Tab. It looks at the first
 * rows or the footer, runs no job, and prints nothing. Any thread may call it.
 */
public final class FileSchema {
  private static final ColumnRules FIRST_ROWS =
      new ColumnRules(List.of(), List.of(), true, Map.of(), Map.of(), null, null, 20);

  /** A workbook or a JSON document may have to be read whole. */
  private static final long MOST_DOCUMENT_BYTES = 8 << 20;

  private FileSchema() {}

  /** Of a file, or of a folder's first. It is empty if that cannot be known cheaply. */
  public static StructType of(Format format, Path path, Optional<SparkSession> session)
      throws IOException {
    Optional<InputFile> first = InputFiles.first(path);
    if (first.isEmpty()) {
      return new StructType();
    }
    InputFile file = first.get();
    try (ReadJob job = new ReadJob(file.name(), (name, done, total, finished) -> {})) {
      if (format == Format.PARQUET || format == Format.ORC) {
        return session.isEmpty()
            ? new StructType()
            : new ColumnarFiles(format, session.get(), job).schema(file.localFile(job));
      }
      boolean byLines = format == Format.CSV || file.name().matches("(?is).*\\.(jsonl|ndjson)");
      return byLines || file.size() <= MOST_DOCUMENT_BYTES
          ? ofFirstRows(format, file, job)
          : new StructType();
    }
  }

  private static StructType ofFirstRows(Format format, InputFile file, ReadJob job)
      throws IOException {
    LayoutRules layout = new LayoutRules(true, List.of(), null, null, format == Format.CSV);
    try (TableBuilder table = new TableBuilder(FIRST_ROWS, job)) {
      switch (format) {
        case JSON -> new JsonFiles(UTF_8, null, false, table, job).read(List.of(file));
        case EXCEL -> new WorkbookFile(null, null, layout).read(file, table, job);
        default ->
            new CsvFile(file, new CsvFile.Syntax(null, UTF_8, true, false, ""), layout, table)
                .read(job, true);
      }
      return table.build().schema();
    }
  }
}
