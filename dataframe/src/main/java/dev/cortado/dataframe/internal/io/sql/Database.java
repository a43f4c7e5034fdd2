package dev.cortado.dataframe.internal.io.sql;

import dev.cortado.dataframe.internal.base.FrameException;
import dev.cortado.dataframe.internal.base.IoFailures;
import dev.cortado.dataframe.internal.io.files.ReadJob;
import dev.cortado.dataframe.internal.io.layout.Names;
import dev.cortado.dataframe.internal.store.StoredTable;
import dev.cortado.dataframe.internal.store.StoredTableBuilder;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.ServiceLoader;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Runs one query and keeps its rows. It belongs to the thread that reads. */
public final class Database {
  private static final int FETCH_ROWS = 10_000;

  private final String url;
  private final Properties properties;
  private final ReadJob job;

  public Database(String url, Properties properties, ReadJob job) {
    this.url = url;
    this.properties = properties;
    this.job = job;
  }

  /** What messages call a database: the start of its URL, since the rest may hold a password. */
  public static String name(String url) {
    Matcher kind = Pattern.compile("jdbc:\\w+").matcher(url);
    if (!kind.lookingAt()) {
      throw new FrameException(
          "readSql takes a query, then a JDBC URL such as \"jdbc:postgresql://host/database\".");
    }
    return kind.group();
  }

  /** Reads the result of a query, or a whole table if {@code query} is just its name. */
  public StoredTable read(String query, List<Object> parameters) {
    String sql = query.matches("[\\w.]+") ? "SELECT * FROM " + query : query;
    try (Connection connection = driver().connect(url, properties)) {
      // Without a transaction, PostgreSQL's driver holds the whole result in memory.
      connection.setAutoCommit(!connection.getMetaData().supportsTransactions());
      try (PreparedStatement statement = connection.prepareStatement(sql)) {
        statement.setFetchSize(FETCH_ROWS);
        for (int i = 0; i < parameters.size(); i++) {
          statement.setObject(i + 1, parameters.get(i));
        }
        return keep(execute(statement));
      } finally {
        if (!connection.getAutoCommit()) {
          connection.rollback();
        }
      }
    } catch (SQLException e) {
      // Drivers repeat the URL in their messages, so the cause is left out too.
      throw new FrameException(
          "The database (%s) says: %s."
              .formatted(job.name(), IoFailures.reason(e).replace(url, job.name())));
    }
  }

  /** DriverManager would not hand over a driver that a cell added after this class was loaded. */
  private Driver driver() throws SQLException {
    for (Driver driver : ServiceLoader.load(Driver.class)) {
      if (driver.acceptsURL(url)) {
        return driver;
      }
    }
    throw new FrameException(
        "There is no JDBC driver for "
            + job.name()
            + ". Add one to the class path; in a notebook, with a line such as %maven org.postgresql:postgresql:42.7.4");
  }

  /** Drivers ignore interrupts, so the query runs on a thread of its own and is cancelled. */
  private ResultSet execute(PreparedStatement statement) throws SQLException {
    FutureTask<ResultSet> result = new FutureTask<>(statement::executeQuery);
    Thread thread = new Thread(result, "cortado-query");
    thread.setDaemon(true);
    thread.start();
    try {
      return result.get();
    } catch (InterruptedException e) {
      statement.cancel();
      throw job.interrupted();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof SQLException refusal ? refusal : new SQLException(e.getCause());
    }
  }

  private StoredTable keep(ResultSet result) throws SQLException {
    List<ResultColumn> columns = columns(result.getMetaData());
    StructType schema =
        DataTypes.createStructType(
            columns.stream()
                .map(column -> DataTypes.createStructField(column.name(), column.type(), true))
                .toList());
    int rowBytes = schema.defaultSize();
    StoredTableBuilder rows = new StoredTableBuilder(schema);
    while (result.next()) {
      @Nullable Object[] values = new Object[columns.size()];
      for (int i = 0; i < values.length; i++) {
        values[i] = columns.get(i).value(result);
      }
      rows.add(RowFactory.create(values));
      job.advance(rowBytes);
    }
    return rows.finish(job.name());
  }

  private static List<ResultColumn> columns(ResultSetMetaData described) throws SQLException {
    List<String> labels = new ArrayList<>();
    for (int number = 1; number <= described.getColumnCount(); number++) {
      labels.add(described.getColumnLabel(number));
    }
    List<ResultColumn> columns = new ArrayList<>();
    for (String name : Names.distinct(labels)) {
      columns.add(ResultColumn.of(described, columns.size() + 1, name));
    }
    return columns;
  }
}
