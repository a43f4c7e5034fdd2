package dev.cortado.kernel.spark;

import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.JobSucceeded$;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerJobEnd;
import org.apache.spark.scheduler.SparkListenerJobStart;
import org.apache.spark.scheduler.SparkListenerStageCompleted;
import org.apache.spark.scheduler.SparkListenerStageSubmitted;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.scheduler.SparkListenerTaskStart;
import scala.jdk.javaapi.CollectionConverters;

/** Tells the running cell's jobs from all others, to follow and cancel them. Any thread. */
final class JobTracker {
  private static final String TAG_PREFIX = "cortado-cell-";

  /** A pool's threads keep the tag of the cell that made them, so it cannot stay barred. */
  private static final long STRAGGLER_MILLIS = 1000;

  private record Cancellation(String tag, long time, boolean inPools) {}

  private final AtomicInteger runs = new AtomicInteger();
  private final PoolJobs pools = new PoolJobs();
  private volatile Cancellation cancelled = new Cancellation(TAG_PREFIX + 0, 0, false);
  private volatile CellJobs cell = new CellJobs(TAG_PREFIX, "");

  void beginCell(int number) {
    pools.beginCell();
    cell = new CellJobs(TAG_PREFIX + runs.incrementAndGet(), "Cell [" + number + "]");
  }

  /** Marks what this thread, and threads that it starts, run from now on as the cell's. */
  void markThread(SparkContext context) {
    CellJobs current = cell;
    unmarkThread(context);
    context.addJobTag(current.tag());
    context.setInterruptOnCancel(true);
    context.setCallSite(current.label());
  }

  /** Makes what this thread runs from now on no cell's. */
  static void unmarkThread(SparkContext context) {
    for (String tag : CollectionConverters.asJava(context.getJobTags())) {
      if (tag.startsWith(TAG_PREFIX)) {
        context.removeJobTag(tag);
      }
    }
  }

  /** Cancels the jobs with the cell's tag and, if {@code inPools}, those that pools run for it. */
  void cancel(SparkContext context, boolean inPools) {
    CellJobs current = cell;
    current.markCancelled();
    cancelled = new Cancellation(current.tag(), System.currentTimeMillis(), inPools);
    context.cancelJobsWithTag(current.tag());
    if (inPools) {
      pools.running().forEach(context::cancelJob);
    }
  }

  JobProgress progress() {
    return cell.progress(System.currentTimeMillis());
  }

  void follow(SparkContext context) {
    context.addSparkListener(new Events(context));
  }

  /** Runs on Spark's listener thread. */
  private final class Events extends SparkListener {
    private final SparkContext context;

    Events(SparkContext context) {
      this.context = context;
    }

    @Override
    public void onJobStart(SparkListenerJobStart job) {
      Properties properties = Objects.requireNonNullElseGet(job.properties(), Properties::new);
      List<String> tags = List.of(properties.getProperty("spark.job.tags", "").split(","));
      boolean inPool = pools.jobStarted(job, properties);
      CellJobs current = cell;
      if (tags.contains(current.tag())) {
        current.jobStarted(job);
      }
      // A query submits jobs from threads of its own, so one can come after the interrupt.
      Cancellation last = cancelled;
      boolean sameCell = last.tag().equals(current.tag());
      boolean soon = job.time() < last.time() + STRAGGLER_MILLIS;
      if ((tags.contains(last.tag()) && (sameCell || soon))
          || (inPool && last.inPools() && sameCell && soon)) {
        context.cancelJob(job.jobId());
      }
    }

    @Override
    public void onJobEnd(SparkListenerJobEnd job) {
      pools.jobEnded(job.jobId());
      cell.jobEnded(job, job.jobResult() instanceof JobSucceeded$);
    }

    @Override
    public void onStageSubmitted(SparkListenerStageSubmitted stage) {
      cell.stageStarted(stage.stageInfo());
    }

    @Override
    public void onStageCompleted(SparkListenerStageCompleted stage) {
      cell.stageEnded(stage.stageInfo());
    }

    @Override
    public void onTaskStart(SparkListenerTaskStart task) {
      cell.taskStarted(task.stageId());
    }

    @Override
    public void onTaskEnd(SparkListenerTaskEnd task) {
      cell.taskEnded(task);
    }
  }
}
