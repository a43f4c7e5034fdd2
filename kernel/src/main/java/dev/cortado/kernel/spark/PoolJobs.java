package dev.cortado.kernel.spark;

import java.util.HashSet;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.spark.scheduler.SparkListenerJobStart;

/**
 * The running jobs that may be the cell's though they lack its tag, since a pool's threads keep the
 * tag of the cell that made them. They are those of queries begun during the cell, but for
 * streaming ones. Spark's listener thread tells it what happens, and any thread may ask.
 */
final class PoolJobs {
  private static final Pattern HANDS_OVER =
      Pattern.compile(
          "java\\.util\\.concurrent\\.(FutureTask|CompletableFuture|ForkJoinTask|CountDownLatch)");

  private final Set<Integer> running = new HashSet<>();
  private long cellStart;
  private long lastQuery = -1;
  private long lastQueryBeforeCell = -1;

  /** Whether the thread waits for work that its own code, and not a query, has given to a pool. */
  static boolean areAwaitedBy(Thread thread) {
    StackTraceElement[] frames = thread.getStackTrace();
    for (int outermost = frames.length - 1; outermost >= 0; outermost--) {
      String owner = frames[outermost].getClassName();
      if (owner.startsWith("org.apache.spark.") || owner.startsWith("dev.cortado.dataframe.")) {
        return false;
      } else if (HANDS_OVER.matcher(owner).matches()) {
        return true;
      }
    }
    return false;
  }

  synchronized void beginCell() {
    running.clear();
    cellStart = System.currentTimeMillis();
    lastQueryBeforeCell = lastQuery;
  }

  /** Gives whether the job is one of these. */
  synchronized boolean jobStarted(SparkListenerJobStart job, Properties properties) {
    String id = properties.getProperty("spark.sql.execution.root.id");
    long query = id == null ? -1 : Long.parseLong(id);
    lastQuery = Math.max(lastQuery, query);
    if (job.time() < cellStart) {
      lastQueryBeforeCell = lastQuery; // Spark reports a job a moment after it starts.
      return false;
    }
    return (id == null || query > lastQueryBeforeCell)
        && properties.getProperty("sql.streaming.queryId") == null
        && running.add(job.jobId());
  }

  synchronized void jobEnded(int job) {
    running.remove(job);
  }

  synchronized List<Integer> running() {
    return List.copyOf(running);
  }
}
