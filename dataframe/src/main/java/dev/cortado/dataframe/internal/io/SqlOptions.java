package dev.cortado.dataframe.internal.io;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;

/** How to connect to a database. */
public final class SqlOptions {
  final Properties properties = new Properties();
  final List<Object> parameters = new ArrayList<>();

  public SqlOptions() {}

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
}
