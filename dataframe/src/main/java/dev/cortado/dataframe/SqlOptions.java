package dev.cortado.dataframe;

import dev.cortado.dataframe.internal.io.FileReaders;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** How to connect to a database. */
public final class SqlOptions {
  private final Properties properties = new Properties();
  private final List<Object> parameters = new ArrayList<>();

  SqlOptions() {}

  public SqlOptions user(String user) {
    return property("user", user);
  }

  /** The password goes to the JDBC driver alone: it is in no plan, log or message. */
  public SqlOptions password(String password) {
    return property("password", password);
  }

  /** Any other connection property of the JDBC driver. */
  public SqlOptions property(String name, String value) {
    properties.setProperty(name, value);
    return this;
  }

  /** Values for the query's {@code ?} marks, in order. They are never read as SQL. */
  public SqlOptions params(Object... values) {
    parameters.addAll(Arrays.asList(values));
    return this;
  }

  Dataset<Row> read(FileReaders readers, String query, String url) {
    return readers.sql(query, url, properties, parameters);
  }
}
