package dev.cortado.dataframe.internal.io.sql;

import static java.util.Objects.requireNonNull;

import dev.cortado.dataframe.internal.base.FrameException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One connection, used on a thread of its own. Drivers ignore interrupts, so the thread that opened
 * the session only waits for each step, and cancels it when interrupted.
 */
final class DatabaseSession implements AutoCloseable {
  private static final Duration CLOSING_AFTER_INTERRUPT = Duration.ofSeconds(1);

  interface Step {
    void run() throws SQLException;
  }

  private final JdbcUrl url;
  private final Map<String, String> defaults;
  private final Supplier<FrameException> interrupted;
  private final ExecutorService thread =
      Executors.newSingleThreadExecutor(
          work -> {
            Thread own = new Thread(work, "cortado-database");
            own.setDaemon(true);
            return own;
          });
  private volatile @Nullable Connection connection;
  private volatile @Nullable Statement running;
  private volatile Step undo = () -> {};

  DatabaseSession(JdbcUrl url, Map<String, String> defaults, Supplier<FrameException> interrupted) {
    this.url = url;
    this.defaults = defaults;
    this.interrupted = interrupted;
  }

  <T> T call(Callable<T> step) {
    if (Thread.currentThread().isInterrupted()) {
      throw interrupted.get();
    }
    try {
      return thread.submit(step).get();
    } catch (InterruptedException e) {
      Statement statement = running;
      if (statement != null) {
        quietly(statement::cancel);
      }
      Thread.currentThread().interrupt();
      throw interrupted.get();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof FrameException own
          ? own
          : url.failure(requireNonNull(e.getCause()));
    }
  }

  void run(Step step) {
    call(
        () -> {
          step.run();
          return true;
        });
  }

  /** For steps. The first call connects. */
  Connection connection() throws SQLException {
    Connection open = connection;
    if (open == null) {
      open = url.connect(defaults);
      connection = open;
    }
    return open;
  }

  /** For steps: makes this the statement that an interrupt cancels. */
  <S extends Statement> S cancellable(S statement) {
    running = statement;
    return statement;
  }

  /** For steps. */
  void execute(String sql) throws SQLException {
    try (Statement statement = plainStatement()) {
      statement.execute(sql);
    }
  }

  /** For steps. Braces in its quoted names are not taken for JDBC's escapes. */
  Statement plainStatement() throws SQLException {
    Statement statement = cancellable(connection().createStatement());
    if (url.dialect() == SqlDialect.MYSQL) {
      statement.setEscapeProcessing(false);
    }
    return statement;
  }

  /** Sets what closing does after the rollback, for changes that no transaction covers. */
  void onClose(Step step) {
    undo = step;
  }

  /** Cuts the connection, where closing it would first fetch the rest of a result. */
  void abort() {
    Connection open = connection;
    if (open != null) {
      quietly(() -> open.abort(Runnable::run));
    }
  }

  /** Rolls back what was not committed. */
  @Override
  public void close() {
    thread.execute(this::disconnect);
    thread.shutdown();
    boolean wasInterrupted = Thread.interrupted();
    try {
      thread.awaitTermination(
          wasInterrupted ? CLOSING_AFTER_INTERRUPT.toMillis() : Long.MAX_VALUE,
          TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      wasInterrupted = true;
    }
    if (wasInterrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private void disconnect() {
    Connection open = connection;
    if (open != null) {
      quietly(
          () -> {
            if (!open.getAutoCommit()) {
              open.rollback();
            }
          });
      quietly(undo);
      quietly(open::close);
    }
  }

  private static void quietly(Step step) {
    try {
      step.run();
    } catch (SQLException | RuntimeException lost) {
      // The work's own outcome is what the user must hear. A server rolls back a lost connection.
    }
  }
}
