package dev.cortado.dataframe;

import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** How to save a table in a catalog. */
public final class SaveOptions {
  private String mode = "error";

  SaveOptions() {}

  /** What to do if the table exists: "error", "append", "overwrite" or "ignore". */
  public SaveOptions mode(String name) {
    mode = name;
    return this;
  }

  void write(Dataset<Row> table, String name) {
    table.write().mode(mode).saveAsTable(name);
  }
}
