package dev.cortado.dataframe;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cortado.dataframe.internal.io.FileReaders;
import java.nio.charset.Charset;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/** How to read JSON, be it one array or one record a line. */
public final class JsonOptions extends ColumnOptions<JsonOptions> {
  private @Nullable List<String> recordPath;
  private boolean flatten;
  private Charset encoding = UTF_8;

  JsonOptions() {}

  /**
   * The keys that lead to the records: {@code recordPath("data", "items")}, or {@code
   * "data.items"}. With no keys, each value at the top of the file is one record.
   */
  public JsonOptions recordPath(String... keys) {
    recordPath = List.of(keys);
    return this;
  }

  /** Makes the fields of nested objects columns of their own, named like {@code address.city}. */
  public JsonOptions flatten() {
    return flatten(true);
  }

  /** As {@link #flatten()}, if true. */
  public JsonOptions flatten(boolean flatten) {
    this.flatten = flatten;
    return this;
  }

  /** Any Java charset, such as {@code "windows-1252"}. The default is UTF-8. */
  public JsonOptions encoding(String name) {
    encoding = charset(name);
    return this;
  }

  @Override
  JsonOptions self() {
    return this;
  }

  Dataset<Row> read(FileReaders readers, String path) {
    return readers.json(path, encoding, recordPath, flatten, columnRules());
  }
}
