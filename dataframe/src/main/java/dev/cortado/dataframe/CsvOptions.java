package dev.cortado.dataframe;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cortado.dataframe.internal.base.FrameException;
import dev.cortado.dataframe.internal.io.FileReaders;
import dev.cortado.dataframe.internal.io.csv.CsvFile;
import java.nio.charset.Charset;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/** How to read a CSV file. What is not given is found from the file. */
public final class CsvOptions extends TableOptions<CsvOptions> {
  private @Nullable String separator;
  private Charset encoding = UTF_8;
  private boolean quoting = true;
  private boolean backslashEscapes;
  private @Nullable String comment;

  CsvOptions() {}

  /** What separates fields: any text, or {@code "\\s+"} for runs of spaces and tabs. */
  public CsvOptions sep(String separator) {
    this.separator = separator(separator);
    return this;
  }

  /** As {@link #sep(String)}. */
  public CsvOptions sep(char separator) {
    return sep(String.valueOf(separator));
  }

  /**
   * Any Java charset, such as {@code "windows-1252"}. The default is UTF-8, or UTF-16 after its
   * byte-order mark.
   */
  public CsvOptions encoding(String name) {
    encoding = charset(name);
    return this;
  }

  /** With true, {@code \"} inside quotes is a quote, as Spark and MySQL write it. */
  public CsvOptions backslashEscapes(boolean used) {
    backslashEscapes = used;
    return this;
  }

  /** With false, a quote is a character like any other, as in many files separated by tabs. */
  public CsvOptions quoting(boolean used) {
    quoting = used;
    return this;
  }

  /**
   * Skips every line that starts with this text; with {@code ""}, none. The default skips the lines
   * that start with # and could not be records.
   */
  public CsvOptions comment(String start) {
    if (start.contains("\n") || start.contains("\r")) {
      throw new FrameException("comment cannot hold a line break. Try comment(\"#\").");
    }
    comment = start;
    return this;
  }

  /** As {@link #comment(String)}. */
  public CsvOptions comment(char start) {
    return comment(String.valueOf(start));
  }

  @Override
  CsvOptions self() {
    return this;
  }

  Dataset<Row> read(FileReaders readers, String path) {
    return readers.csv(
        path,
        new CsvFile.Syntax(
            separator, encoding, quoting, backslashEscapes, comment == null ? "" : comment),
        layoutRules(comment == null),
        columnRules());
  }

  static String separator(String text) {
    if (text.isEmpty() || text.contains("\"") || text.contains("\n") || text.contains("\r")) {
      throw new FrameException("sep cannot be empty, a quote or a line break. Try sep(\";\").");
    }
    return text.equals("\\t") ? "\t" : text;
  }
}
