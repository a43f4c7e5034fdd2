package dev.cortado.dataframe.internal.io.sql;

import static scala.jdk.javaapi.OptionConverters.toJava;

import dev.cortado.dataframe.internal.base.FrameException;
import dev.cortado.dataframe.internal.base.IoFailures;
import dev.cortado.dataframe.internal.io.files.LocalPaths;
import java.io.IOException;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.ServiceLoader;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.sql.jdbc.JdbcDialects;
import org.apache.spark.sql.jdbc.JdbcType;
import org.apache.spark.sql.types.DataType;

/** Where a database is and how to log in. Nothing here lets a password into a message. */
public final class JdbcUrl {
  private static final String SECRET = "(?i)(password\\d?|passwd|pwd|token|secret)";
  private static final Pattern KIND = Pattern.compile("jdbc:\\w+");
  private static final Pattern SECRET_IN_URL =
      Pattern.compile(SECRET + "=(?<value>[^&;]+)|(//[^/:@]*:|thin:[^/@]*/)(?<login>.+)@");

  /** Held, because a logger that is collected forgets its level. */
  private static final Logger POSTGRESQL_LOG = Logger.getLogger("org.postgresql");

  private final String url;
  private final Properties properties;
  private final String name;

  /**
   * Checks that this is a JDBC URL.
   *
   * @param usage what the call takes before the URL, for the error if it is not
   */
  public JdbcUrl(String url, Properties properties, String usage) {
    Matcher kind = KIND.matcher(url);
    if (!kind.lookingAt()) {
      throw new FrameException(
          usage + ", then a JDBC URL such as \"jdbc:postgresql://host/database\".");
    }
    this.url = url;
    this.properties = properties;
    name = kind.group();
  }

  /** What messages call the database: the start of its URL, since the rest may hold a password. */
  public String name() {
    return name;
  }

  SqlDialect dialect() {
    return SqlDialect.of(name);
  }

  /** The type that Spark would give a column in this database, if it has one of its own. */
  Optional<String> sparkColumnType(DataType type) {
    return toJava(JdbcDialects.get(url).getJDBCType(type)).map(JdbcType::databaseTypeDefinition);
  }

  /** SQLite and DuckDB would make an empty database of a mistyped path. */
  void requireFile() throws IOException {
    if (dialect() == SqlDialect.SQLITE || dialect() == SqlDialect.DUCKDB) {
      String path = url.substring(name.length()).replaceAll("(?s)^:|[?;].*", "");
      // Those with a scheme are in memory or elsewhere; one letter is a Windows drive.
      if (!path.isEmpty() && !path.matches("(?s)(|\\w\\w+):.*")) {
        LocalPaths.matches(path);
      }
    }
  }

  Connection connect(Map<String, String> defaults) throws SQLException {
    Properties all = new Properties();
    all.putAll(defaults);
    all.putAll(properties);
    return driver().connect(url, all);
  }

  /** Drivers repeat the URL in their messages, so the error has no cause. */
  FrameException failure(Throwable failure) {
    // A batch's own message holds the statement and its values.
    Throwable first =
        failure instanceof BatchUpdateException batch && batch.getNextException() != null
            ? batch.getNextException()
            : failure;
    String text =
        Objects.toString(first.getMessage(), first.getClass().getSimpleName())
            // DuckDB's first line says the same of every error.
            .replaceFirst("^.*closed pending query result\\R(Error: )?", "")
            .replace(url, name);
    for (String secret : secrets()) {
      text = text.replaceAll("(?<!\\w)" + Pattern.quote(secret) + "(?!\\w)", "***");
    }
    return new FrameException(
        "The database (%s) says: %s.".formatted(name, IoFailures.firstLine(text)));
  }

  private List<String> secrets() {
    List<String> secrets = new ArrayList<>();
    properties.stringPropertyNames().stream()
        .filter(key -> key.matches(".*" + SECRET))
        .forEach(key -> secrets.add(properties.getProperty(key)));
    for (Matcher found = SECRET_IN_URL.matcher(url); found.find(); ) {
      String secret = Objects.requireNonNullElse(found.group("value"), found.group("login"));
      secrets.add(secret);
      // A driver that misreads the URL quotes a piece of it.
      secrets.addAll(List.of(secret.split("[@/:?#,]", -1)));
    }
    secrets.removeIf(String::isEmpty);
    return secrets;
  }

  /** DriverManager would not hand over a driver that a cell added after this class was loaded. */
  private Driver driver() throws SQLException {
    synchronized (POSTGRESQL_LOG) {
      // PostgreSQL's driver logs a URL that it cannot parse, with its password.
      Level level = POSTGRESQL_LOG.getLevel();
      POSTGRESQL_LOG.setLevel(Level.OFF);
      try {
        for (Driver driver : ServiceLoader.load(Driver.class)) {
          if (driver.acceptsURL(url)) {
            return driver;
          }
        }
      } finally {
        POSTGRESQL_LOG.setLevel(level);
      }
    }
    throw new FrameException(
        "No JDBC driver takes this %s URL. Check its spelling, or add the driver to the class path; in a notebook, with %s"
            .formatted(name, SqlDialect.driverOf(name)));
  }
}
