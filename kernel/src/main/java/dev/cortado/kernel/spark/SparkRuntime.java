package dev.cortado.kernel.spark;

import dev.cortado.kernel.UserError;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** The kernel's one Spark, which starts on a thread of its own. Safe for any thread. */
public final class SparkRuntime implements AutoCloseable {
  private final ClassLoader cellLoader;
  private final Path classDirectory;
  private final Path scratch;
  private final SparkLog log = new SparkLog();
  private final List<Path> jars = new CopyOnWriteArrayList<>();
  private volatile @Nullable CompletableFuture<SparkSession> launch;
  private volatile @Nullable Thread cellThread;
  private volatile int cell;

  /** Cheap, and must come before anything logs. */
  public SparkRuntime(ClassLoader cellLoader, Path classDirectory, Path scratch) {
    this.cellLoader = cellLoader;
    this.classDirectory = classDirectory;
    this.scratch = scratch;
  }

  /** Starts Spark in the background. */
  public void start() {
    var unused = launched();
  }

  /** Waits for Spark, and starts it again if it has stopped. */
  public SparkSession session() {
    try {
      SparkSession session = launched().get();
      if (Thread.currentThread().equals(cellThread)) {
        attach(session);
      }
      return session;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new UserError("Interrupted while Spark was starting.", e);
    } catch (ExecutionException e) {
      throw new UserError("Spark did not start: " + e.getCause() + "\nLog: " + log.file(), e);
    }
  }

  /** The session, if Spark is running now. */
  public Optional<SparkSession> sessionIfReady() {
    return Optional.ofNullable(launch)
        .filter(started -> started.isDone() && !started.isCompletedExceptionally())
        .map(CompletableFuture::join)
        .filter(session -> !session.sparkContext().isStopped());
  }

  /** Marks the jobs that this thread starts from now on as those of a cell. Does not wait. */
  public void beginCell(int executionCount) {
    cell = executionCount;
    cellThread = Thread.currentThread();
    Thread.currentThread().setContextClassLoader(cellLoader);
    sessionIfReady().ifPresent(this::attach);
  }

  public void endCell() {
    cellThread = null;
  }

  /** Cancels the jobs of the running cell. */
  public void cancelJobs() {
    sessionIfReady().ifPresent(session -> session.sparkContext().cancelJobsWithTag(tag()));
  }

  /** Sends a jar or a folder of classes to the executors, now and after every restart. */
  public void addJar(Path jar) {
    jars.add(jar);
  }

  @Override
  public void close() {
    sessionIfReady().ifPresent(SparkSession::stop);
  }

  private String tag() {
    return "cell-" + cell;
  }

  private void attach(SparkSession session) {
    SparkContext context = session.sparkContext();
    context.clearJobTags();
    context.addJobTag(tag());
    context.setInterruptOnCancel(true);
    SparkSession.setActiveSession(session);
  }

  private synchronized CompletableFuture<SparkSession> launched() {
    if (launch != null && (!launch.isDone() || sessionIfReady().isPresent())) {
      return launch;
    }
    CompletableFuture<SparkSession> started = new CompletableFuture<>();
    Thread thread = new Thread(null, () -> open(started), "spark-start", 0, false);
    thread.setContextClassLoader(cellLoader);
    thread.setDaemon(true);
    thread.start();
    launch = started;
    return started;
  }

  private void open(CompletableFuture<SparkSession> started) {
    try {
      Path folder = scratch.resolve("spark-" + System.nanoTime());
      SparkSession session = Sessions.open(Settings.ofSite(), classDirectory, folder);
      started.complete(session);
      Sessions.prepare(session);
      log.deleteOldLogs();
    } catch (Throwable e) {
      started.completeExceptionally(e);
    }
  }
}
