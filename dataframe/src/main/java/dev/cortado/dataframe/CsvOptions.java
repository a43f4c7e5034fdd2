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
  private boolean backslashEscapes;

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

  /** Any Java charset, such as {@code "windows-1252"}. The default is UTF-8. */
  public CsvOptions encoding(String name) {
    encoding = charset(name);
    return this;
  }

  /** With true, {@code \"} inside quotes is a quote, as Spark and MySQL write it. */
  public CsvOptions backslashEscapes(boolean used) {
    backslashEscapes = used;
    return this;
  }

  @Override
  CsvOptions self() {
    return this;
  }

  Dataset<Row> read(FileReaders readers, String path) {
    return readers.csv(
        path,
        new CsvFile.Syntax(separator, encoding, backslashEscapes),
        layoutRules(),
        columnRules());
  }

  static String separator(String text) {
    if (text.isEmpty() || text.contains("\"") || text.contains("\n") || text.contains("\r")) {
      throw new FrameException("sep cannot be empty, a quote or a line break. Try sep(\";\").");
    }
    return text.equals("\\t") ? "\t" : text;
  }
}
