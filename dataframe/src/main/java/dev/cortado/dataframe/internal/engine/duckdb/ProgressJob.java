package dev.cortado.dataframe.internal.engine.duckdb;

import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaFutureAction;
import org.apache.spark.api.java.JavaSparkContext;

/**
 * A job that stands for a query in DuckDB, and whose tasks only wait for their share of it to be
 * done. So the query has a progress bar, and ends when its jobs are cancelled, as any other does.
 * The thread that waits for the query owns it.
 */
final class ProgressJob implements AutoCloseable {
  private static final int TASKS = 8;

  /** For each job, what its tasks wait for. */
  private static final Map<UUID, List<CountDownLatch>> SHARES = new ConcurrentHashMap<>();

  private final UUID id = UUID.randomUUID();
  private final List<CountDownLatch> shares =
      Stream.generate(() -> new CountDownLatch(1)).limit(TASKS).toList();
  private final JavaFutureAction<Void> job;

  ProgressJob(SparkContext context) {
    UUID key = id;
    SHARES.put(key, shares);
    job =
        JavaSparkContext.fromSparkContext(context)
            .parallelize(IntStream.range(0, TASKS).boxed().toList(), TASKS)
            .setName("DuckDB")
            .foreachAsync(share -> await(key, share));
  }

  private static void await(UUID id, int share) throws InterruptedException {
    List<CountDownLatch> shares = SHARES.get(id);
    if (shares != null) {
      shares.get(share).await();
    }
  }

  /** Throws what ended the job, if it was cancelled. The last task waits for the very end. */
  void advance(double percent) throws InterruptedException {
    shares
        .subList(0, (int) Math.max(0, Math.min(TASKS - 1, percent * TASKS / 100)))
        .forEach(CountDownLatch::countDown);
    try {
      if (job.isDone()) {
        job.get();
      }
    } catch (ExecutionException e) {
      throw ExceptionUtils.asRuntimeException(e.getCause());
    }
  }

  @Override
  public void close() {
    SHARES.remove(id);
    shares.forEach(CountDownLatch::countDown);
  }
}
