package dev.cortado.dataframe;

import java.util.Properties;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** How to write a table to a database. */
public final class SqlWriteOptions {
  private final Properties properties = new Properties();

  SqlWriteOptions() {}

  /** A connection property of the JDBC driver. */
  public SqlWriteOptions property(String name, String value) {
    properties.setProperty(name, value);
    return this;
  }

  void write(Dataset<Row> rows, String table, String url) {
    rows.write().jdbc(url, table, properties);
  }
}
