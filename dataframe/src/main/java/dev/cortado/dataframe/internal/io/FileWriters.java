package dev.cortado.dataframe.internal.io;

import dev.cortado.dataframe.internal.base.FrameException;
import dev.cortado.dataframe.internal.exec.QueryExecutor;
import dev.cortado.dataframe.internal.io.catalyst.OrcOutput;
import dev.cortado.dataframe.internal.io.catalyst.ParquetOutput;
import dev.cortado.dataframe.internal.io.csv.CsvOutput;
import dev.cortado.dataframe.internal.io.excel.CellStyle;
import dev.cortado.dataframe.internal.io.excel.SheetOutput;
import dev.cortado.dataframe.internal.io.files.Destination;
import dev.cortado.dataframe.internal.io.files.Notices;
import dev.cortado.dataframe.internal.io.json.JsonFiles;
import dev.cortado.dataframe.internal.io.values.WrittenJson;
import dev.cortado.dataframe.internal.io.values.WrittenText;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/**
 * Writes a Dataset as one file, in its natural order. Each call runs the query, and its rows pass
 * through the driver a partition at a time. A file is replaced only once the new one is complete.
 */
public final class FileWriters {
  private interface Write<R> {
    void run(Iterator<R> rows, OutputStream out, Notices notices) throws IOException;
  }

  /**
   * How CSV is written.
   *
   * @param separator null leaves it to the file's name
   */
  public record CsvFormat(
      @Nullable Character separator,
      Charset encoding,
      boolean byteOrderMark,
      boolean header,
      boolean escapeFormulas) {}

  private FileWriters() {}

  /** The whole table as CSV, on the driver. */
  public static String csvText(Dataset<Row> table) {
    StringWriter text = new StringWriter();
    Notices notices = new Notices();
    try {
      new CsvOutput(table.schema(), WrittenText.ofColumns(table), true, false)
          .write(QueryExecutor.iterate(table), ',', true, text, notices);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    notices.print();
    return text.toString();
  }

  public static void csv(Dataset<Row> table, String path, CsvFormat format) {
    char separator =
        Objects.requireNonNullElse(
            format.separator(), path.matches("(?is).*\\.tsv(\\.gz)?") ? '\t' : ',');
    write(
        table,
        path,
        (rows, out, notices) -> {
          Writer text = new OutputStreamWriter(out, format.encoding().newEncoder());
          try {
            text.write(format.byteOrderMark() ? "\uFEFF" : "");
            new CsvOutput(
                    table.schema(), WrittenText.ofColumns(table), format.escapeFormulas(), true)
                .write(rows, separator, format.header(), text, notices);
          } catch (CharacterCodingException e) {
            throw new IOException(
                "the table has a character that "
                    + format.encoding()
                    + " lacks; leave encoding at UTF-8",
                e);
          }
        });
  }

  public static void json(Dataset<Row> table, String path, @Nullable Boolean asLines) {
    boolean lines = Objects.requireNonNullElse(asLines, JsonFiles.namesLines(path));
    write(
        table,
        path,
        (rows, out, notices) ->
            WrittenJson.writeRecords(
                rows, table.schema(), WrittenText.ofColumns(table), lines, out));
  }

  public static void excel(
      Dataset<Row> table, String path, String sheet, List<List<CellStyle>> styles) {
    write(
        table,
        path,
        (rows, out, notices) ->
            new SheetOutput(table.schema(), WrittenText.ofColumns(table), styles)
                .write(rows, sheet, out, notices));
  }

  public static void parquet(Dataset<Row> table, String path) {
    write(
        table,
        QueryExecutor::iterateInternal,
        path,
        (rows, out, notices) ->
            ParquetOutput.write(rows, table.schema(), table.sparkSession(), out));
  }

  public static void orc(Dataset<Row> table, String path) {
    write(
        table,
        QueryExecutor::iterateInternal,
        path,
        (rows, out, notices) -> OrcOutput.write(rows, table.schema(), table.sparkSession(), out));
  }

  private static void write(Dataset<Row> table, String path, Write<Row> write) {
    write(table, QueryExecutor::iterate, path, write);
  }

  private static <R> void write(
      Dataset<Row> table, Function<Dataset<Row>, Iterator<R>> query, String path, Write<R> write) {
    Notices notices = new Notices();
    Destination.replace(
        path,
        table.sparkSession(),
        out -> write.run(interruptible(query.apply(table), path), out, notices));
    notices.print();
  }

  /** Between jobs, nothing else would notice an interrupt. */
  private static <R> Iterator<R> interruptible(Iterator<R> rows, String path) {
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        if (Thread.currentThread().isInterrupted()) {
          throw new FrameException("Writing " + path + " was interrupted. Nothing was replaced.");
        }
        return rows.hasNext();
      }

      @Override
      public R next() {
        return rows.next();
      }
    };
  }
}
