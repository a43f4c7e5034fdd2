package dev.cortado.dataframe;

import dev.cortado.dataframe.internal.io.FileWriters;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/** How to write JSON. */
public final class JsonWriteOptions {
  private @Nullable Boolean lines;

  JsonWriteOptions() {}

  /** One record a line, or one array. The default is lines for .jsonl and .ndjson alone. */
  public JsonWriteOptions lines(boolean lines) {
    this.lines = lines;
    return this;
  }

  void write(Dataset<Row> table, String path) {
    FileWriters.json(table, path, lines);
  }
}
