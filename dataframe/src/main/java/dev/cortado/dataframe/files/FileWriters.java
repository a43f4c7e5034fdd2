package dev.cortado.dataframe.files;

import dev.cortado.dataframe.FrameException;
import dev.cortado.dataframe.engine.Queries;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** Writes a Dataset as one file, in its natural order. */
public final class FileWriters {
  private FileWriters() {}

  public static String csvText(Dataset<Row> rows) {
    StringBuilder text = new StringBuilder(line(Arrays.asList(rows.columns())));
    for (Row row : Queries.collect(rows)) {
      text.append(line(IntStream.range(0, row.size()).mapToObj(row::get).toList()));
    }
    return text.toString();
  }

  private static String line(List<?> values) {
    return values.stream()
        .map(
            v ->
                v == null || v.equals(Double.NaN)
                    ? ""
                    : v instanceof Boolean b ? (b ? "True" : "False") : v.toString())
        .map(v -> v.matches("(?s).*[,\"\n].*") ? '"' + v.replace("\"", "\"\"") + '"' : v)
        .collect(Collectors.joining(",", "", "\n"));
  }

  public static void csv(Dataset<Row> rows, String path, CsvWriteOptions options) {
    throw new FrameException("Files cannot be written yet.");
  }

  public static void json(Dataset<Row> rows, String path, JsonWriteOptions options) {
    throw new FrameException("Files cannot be written yet.");
  }

  public static void excel(Dataset<Row> rows, String path, ExcelWriteOptions options) {
    throw new FrameException("Files cannot be written yet.");
  }

  public static void parquet(Dataset<Row> rows, String path) {
    throw new FrameException("Files cannot be written yet.");
  }
}
