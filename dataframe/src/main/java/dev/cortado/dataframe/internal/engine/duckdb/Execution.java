package dev.cortado.dataframe.internal.engine.duckdb;

import dev.cortado.dataframe.internal.engine.sql.NativeQuery;
import dev.cortado.dataframe.internal.engine.sql.SparkCall;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.Lock;
import java.util.function.Function;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.hadoop.fs.FileStatus;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.util.ArrowUtils;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBResultSet;
import org.duckdb.QueryProgress;
import org.jspecify.annotations.Nullable;

/**
 * One run of a query. DuckDB works on a thread of its own, while the caller's waits for it and
 * passes an interrupt on.
 */
public final class Execution {
  /** Takes the result, on DuckDB's thread. */
  public interface Sink<T> {
    T read(ArrowReader batches) throws IOException, SQLException;
  }

  private static final int BATCH_ROWS = 16_384;

  /** DuckDB plans by recursion, and native code that runs out of stack ends the JVM. */
  private static final long STACK_BYTES = 256 << 20;

  /** A query that ends sooner is spared the job that shows its progress. */
  private static final long QUIET_MILLIS = 250;

  private static final long POLL_MILLIS = 20;

  private final SparkContext context;
  private final NativeQuery query;
  private final DuckDBConnection connection;

  private Execution(SparkContext context, NativeQuery query, DuckDBConnection connection) {
    this.context = context;
    this.query = query;
    this.connection = connection;
  }

  /**
   * Throws {@link SQLException} if DuckDB fails. An interrupt or a cancelled job is thrown as Spark
   * would throw it.
   *
   * @param scans plans an input's leaf
   */
  public static <T> T run(
      SparkSession session,
      NativeQuery query,
      Function<NativeQuery.Input, SparkPlan> scans,
      Sink<T> sink)
      throws SQLException, IOException {
    for (FileStatus listed : query.files()) {
      File file = new File(listed.getPath().toUri());
      if (file.length() != listed.getLen() || file.lastModified() != listed.getModificationTime()) {
        throw new SQLException(file + " has changed since Spark listed it");
      }
    }
    Database database = Database.of(session.sparkContext());
    List<Runnable> afterwards = new ArrayList<>();
    try (DuckDBConnection connection = database.connect()) {
      Database.execute(
          connection, "SET enable_progress_bar = true; SET enable_progress_bar_print = false");
      for (NativeQuery.Input input : query.inputs()) {
        Database.execute(
            connection, database.tables.view(input, () -> scans.apply(input), afterwards));
      }
      for (SparkCall call : query.calls()) {
        afterwards.add(() -> database.callbacks.remove(call));
        database.callbacks.add(call, session.sessionState().conf(), connection);
      }
      return new Execution(session.sparkContext(), query, connection).await(sink);
    } finally {
      afterwards.forEach(Runnable::run);
    }
  }

  /** A new name among Spark's own scratch files, which follow {@code spark.local.dir}. */
  public static Path scratchPath(SparkContext context) {
    return context.env().blockManager().diskBlockManager().createTempLocalBlock()._2().toPath();
  }

  /** Opens the database, and loads the classes that a result needs. Runs no job. */
  public static void prepare(SparkContext context) throws SQLException, IOException {
    try (DuckDBConnection connection = Database.of(context).connect()) {
      NativeQuery trivial = new NativeQuery("SELECT 1, 1e0, ''", List.of(), List.of(), List.of());
      new Execution(context, trivial, connection).fetch(ArrowReader::loadNextBatch);
    }
  }

  private <T> T await(Sink<T> sink) throws SQLException, IOException {
    FutureTask<T> result = new FutureTask<>(() -> fetch(sink));
    Thread thread = new Thread(null, result, "cortado-duckdb", STACK_BYTES, false);
    thread.setDaemon(true);
    thread.start();
    try {
      thread.join(QUIET_MILLIS);
      if (thread.isAlive()) {
        try (ProgressJob job = new ProgressJob(context)) {
          while (thread.isAlive()) {
            job.advance(
                ask("queryProgress") instanceof QueryProgress now ? now.getPercentage() : 0);
            thread.join(POLL_MILLIS);
          }
        }
      }
      return result.get();
    } catch (InterruptedException e) {
      throw ExceptionUtils.asRuntimeException(e);
    } catch (ExecutionException e) {
      throw ExceptionUtils.asRuntimeException(e.getCause());
    } finally {
      stop(thread);
    }
  }

  /** DuckDB forgets an interrupt that comes before the query has begun, so it is repeated. */
  private void stop(Thread thread) {
    boolean interrupted = false;
    while (thread.isAlive()) {
      ask("interrupt");
      try {
        thread.join(POLL_MILLIS);
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private <T> T fetch(Sink<T> sink) throws SQLException, IOException {
    try (BufferAllocator memory =
            ArrowUtils.rootAllocator().newChildAllocator("result", 0, Long.MAX_VALUE);
        PreparedStatement statement = connection.prepareStatement(query.sql());
        DuckDBResultSet rows = statement.executeQuery().unwrap(DuckDBResultSet.class);
        ArrowReader batches = (ArrowReader) rows.arrowExportStream(memory, BATCH_ROWS)) {
      return sink.read(batches);
    }
  }

  /**
   * A statement's own calls for these do nothing once its rows have begun to stream. Null while the
   * connection is busy.
   */
  private @Nullable Object ask(String method) {
    try {
      Lock lock = (Lock) FieldUtils.readField(connection, "connRefLock", true);
      if (!lock.tryLock()) {
        return null;
      }
      try {
        return MethodUtils.invokeMethod(connection, true, method);
      } finally {
        lock.unlock();
      }
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }
}
