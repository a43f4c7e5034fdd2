package dev.cortado.dataframe.internal.engine.duckdb;

import static java.util.Objects.requireNonNull;

import dev.cortado.common.NativeSettings;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.Properties;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkContext$;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDriver;
import org.jspecify.annotations.Nullable;

/** The one DuckDB of a SparkContext, which is opened for its first query. Any thread may use it. */
final class Database {
  private static @Nullable Database current;

  final LoadedTables tables = new LoadedTables(this);
  final Callbacks callbacks = new Callbacks();

  private final WeakReference<SparkContext> context;
  private final Connection root;

  private Database(SparkContext context) throws SQLException, IOException {
    this.context = new WeakReference<>(context);
    Properties settings = new Properties();
    Map.of(
            "threads",
            SparkContext$.MODULE$.numDriverCores(context.master(), context.conf()),
            "memory_limit",
            NativeSettings.memory() + "B",
            "temp_directory",
            Execution.scratchPath(context),
            "autoinstall_known_extensions",
            false,
            "autoload_known_extensions",
            false,
            // The operating system caches files already, and outside our memory.
            "enable_external_file_cache",
            false,
            DuckDBDriver.JDBC_STREAM_RESULTS,
            true)
        .forEach((name, value) -> settings.setProperty(name, value.toString()));
    // Not through DriverManager, which would load every driver on the class path.
    root = DuckDBConnection.newConnection("jdbc:duckdb:", false, null, settings);
    // Geometry in a file is bytes to Spark.
    execute(root, "SET GLOBAL enable_geoparquet_conversion = false");
  }

  static synchronized Database of(SparkContext context) throws SQLException, IOException {
    Database last = current;
    if (last != null && context.equals(last.context.get())) {
      return last;
    }
    current = null;
    if (last != null) {
      last.root.close();
    }
    current = new Database(context);
    return current;
  }

  /** The one that a query has opened, for that query's tasks. */
  static synchronized Database running() {
    return requireNonNull(current);
  }

  /** For one thread. What is temporary in it goes when it is closed. */
  DuckDBConnection connect() throws SQLException {
    return root.unwrap(DuckDBConnection.class).duplicate();
  }

  static void execute(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }
}
