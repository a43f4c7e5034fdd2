package dev.cortado.dataframe.internal.engine.duckdb;

import dev.cortado.dataframe.internal.engine.sql.NativeQuery.Input;
import java.lang.ref.Cleaner;
import java.lang.ref.WeakReference;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.apache.spark.sql.execution.SparkPlan;
import org.jspecify.annotations.Nullable;

/**
 * The tables that hold what Spark has read for DuckDB. The latest few of rows that never change
 * stay for later queries, until the rows themselves go. Any thread may use it.
 */
final class LoadedTables {
  private static final int MOST_KEPT = 12;
  private static final Cleaner CLEANER = Cleaner.create();
  private static final AtomicLong NAMES = new AtomicLong();

  private record Table(String name, WeakReference<Object> owner, List<String> keys) {
    boolean serves(Input input) {
      return input.owner() != null
          && isSame(owner.get(), input.owner())
          && keys.containsAll(input.keys());
    }
  }

  private final Database database;

  /** The last one used comes last. */
  private final List<Table> tables = new ArrayList<>();

  LoadedTables(Database database) {
    this.database = database;
  }

  /** The statement that gives an input its view. Runs a job unless the rows are loaded. */
  String view(Input input, Supplier<SparkPlan> scan, List<Runnable> afterwards)
      throws SQLException {
    Table table = find(input);
    if (table == null) {
      table = load(input, scan.get(), afterwards);
    }
    List<String> columns = new ArrayList<>();
    for (String key : input.keys()) {
      columns.add("f" + table.keys.indexOf(key) + " AS f" + columns.size());
    }
    columns.add(Input.ORDINAL);
    return "CREATE TEMP VIEW %s AS SELECT %s FROM %s"
        .formatted(input.view(), String.join(", ", columns), table.name);
  }

  private synchronized @Nullable Table find(Input input) {
    Table found = tables.stream().filter(table -> table.serves(input)).findFirst().orElse(null);
    if (found != null) {
      tables.remove(found);
      tables.add(found);
    }
    return found;
  }

  private Table load(Input input, SparkPlan scan, List<Runnable> afterwards) throws SQLException {
    Table table =
        new Table(
            "rows" + NAMES.incrementAndGet(), new WeakReference<>(input.owner()), input.keys());
    afterwards.add(() -> trim(table));
    TableLoad.run(database, table.name, input.columns(), scan);
    if (input.owner() != null) {
      synchronized (this) {
        tables.add(table);
      }
      CLEANER.register(input.owner(), () -> drop(table));
    }
    return table;
  }

  /** Once a query has ended, drops a table that it loaded for itself, or else the oldest. */
  private synchronized void trim(Table loaded) {
    if (!tables.contains(loaded)) {
      drop(loaded);
    } else if (tables.size() > MOST_KEPT) {
      drop(tables.get(0));
    }
  }

  /** A query that is reading the table goes on to its end. */
  private synchronized void drop(Table table) {
    tables.remove(table);
    try (Connection connection = database.connect()) {
      Database.execute(connection, "DROP TABLE IF EXISTS " + table.name);
    } catch (SQLException e) {
      // The database has closed, and its tables have gone with it.
    }
  }

  @SuppressWarnings("ReferenceEquality")
  private static boolean isSame(@Nullable Object one, Object other) {
    return one == other;
  }
}
