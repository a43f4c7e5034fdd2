package dev.cortado.kernel.spark;

import dev.cortado.kernel.UserError;
import dev.cortado.kernel.spark.config.SiteConfig;
import dev.cortado.kernel.spark.config.SparkSettings;
import dev.cortado.kernel.spark.config.SparkVersion;
import dev.cortado.kernel.spark.internals.Sessions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/**
 * Starts and stops Spark on a thread of its own, so that an interrupt ends only the wait and never
 * leaves Spark half started. Safe for any thread.
 */
final class Launcher {
  private final ClassLoader cellLoader;
  private final Path classDirectory;
  private final Path scratch;
  private final SparkLog log;
  private final Consumer<SparkContext> onStart;
  private volatile @Nullable CompletableFuture<SparkSession> attempt;
  private volatile boolean awaited;
  private @Nullable SparkSettings settings;
  private int attempts;

  Launcher(
      ClassLoader cellLoader,
      Path classDirectory,
      Path scratch,
      SparkLog log,
      Consumer<SparkContext> onStart) {
    this.cellLoader = cellLoader;
    this.classDirectory = classDirectory;
    this.scratch = scratch;
    this.log = log;
    this.onStart = onStart;
  }

  synchronized SparkSettings settings() {
    if (settings == null) {
      settings = SiteConfig.settings();
    }
    return settings;
  }

  /** Takes these settings for every later start. */
  synchronized void keep(SparkSettings changed) {
    settings = changed;
  }

  /** Starts Spark unless it is running or starting. */
  void start() {
    var unused = current();
  }

  SparkSession await() {
    return await(current());
  }

  /** Waits until Spark is no longer starting, whatever came of it. */
  void awaitAttempt() {
    CompletableFuture<SparkSession> latest = attempt;
    if (latest != null) {
      await(latest.handle((session, failure) -> true));
    }
  }

  Optional<SparkSession> running() {
    return Optional.ofNullable(attempt)
        .filter(latest -> latest.isDone() && !latest.isCompletedExceptionally())
        .map(CompletableFuture::join)
        .filter(session -> !session.sparkContext().isStopped());
  }

  /** Starts Spark anew and waits. If that fails, the earlier settings hold again. */
  void restart(SparkSettings wanted) throws IOException {
    try {
      Sessions.check(wanted);
    } catch (UserError e) {
      throw new UserError(e.getMessage() + "\nNothing was changed.");
    }
    SparkSettings before = settings();
    CompletableFuture<SparkSession> restarted;
    synchronized (this) {
      keep(wanted);
      restarted = launch();
    }
    try {
      await(restarted);
    } catch (UserError e) {
      if (!restarted.isCompletedExceptionally()) {
        throw e;
      }
      keep(before);
      throw new UserError(
          e.getMessage() + "\nSpark starts with the earlier settings when it is next used.", e);
    }
  }

  private synchronized CompletableFuture<SparkSession> current() {
    CompletableFuture<SparkSession> latest = attempt;
    return latest != null && (!latest.isDone() || running().isPresent()) ? latest : launch();
  }

  private synchronized CompletableFuture<SparkSession> launch() {
    Optional<SparkSession> previous = running();
    Path folder = scratch.resolve("spark-" + ++attempts);
    CompletableFuture<SparkSession> started = new CompletableFuture<>();
    // Spark's threads descend from this one, and must not inherit a cell's job tags.
    Thread thread =
        new Thread(null, () -> open(previous, folder, started), "spark-start", 0, false);
    thread.setContextClassLoader(cellLoader);
    thread.setDaemon(true);
    attempt = started;
    thread.start();
    return started;
  }

  private void open(
      Optional<SparkSession> previous, Path folder, CompletableFuture<SparkSession> started) {
    try {
      previous.ifPresent(SparkSession::stop);
      SparkSession session = Sessions.open(settings(), classDirectory, folder);
      onStart.accept(session.sparkContext());
      Sessions.prepare(session, () -> awaited);
      log.quietMllib();
      log.deleteOldLogs();
      started.complete(session);
    } catch (Throwable e) {
      try {
        Sessions.stopAny();
      } finally {
        started.completeExceptionally(e);
      }
    }
  }

  private <T> T await(Future<T> outcome) {
    awaited = true;
    try {
      return outcome.get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new UserError("Interrupted while Spark was starting. It goes on starting.");
    } catch (ExecutionException e) {
      if (e.getCause() instanceof UserError known) {
        throw new UserError(known.getMessage() + "\n%%configure can change the settings.");
      }
      String reason = settings().redact(ExceptionUtils.getRootCauseMessage(e));
      String way =
          SparkVersion.running()
              .warning()
              .map(
                  untested ->
                      untested + " `cortado install --spark default` goes back to its own.\n")
              .orElse("");
      throw new UserError(
          "Spark did not start. " + reason + "\n" + way + "Its log is " + log.file());
    }
  }
}
