package dev.cortado.dataframe;

import dev.cortado.dataframe.internal.base.FrameException;
import java.util.Properties;

/**
 * How to connect to a database.
 *
 * @param <T> the options class itself, so that calls chain
 */
public abstract sealed class ConnectionOptions<T extends ConnectionOptions<T>>
    permits SqlOptions, SqlWriteOptions {
  final Properties properties = new Properties();

  ConnectionOptions() {}

  public T user(String user) {
    return property("user", user);
  }

  /** The password goes to the JDBC driver alone: it is in no plan, log or message. */
  public T password(String password) {
    return property("password", password);
  }

  /** Any other connection property of the JDBC driver. */
  public T property(String name, String value) {
    if (value == null) {
      throw new FrameException(
          "The %s is null. If it comes from an environment variable, set that before Jupyter starts."
              .formatted(name));
    }
    properties.setProperty(name, value);
    return self();
  }

  abstract T self();
}
