package dev.cortado.kernel.spark;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.cortado.kernel.spark.JobProgress.Count;
import dev.cortado.kernel.spark.JobProgress.State;
import java.time.Duration;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.scheduler.SparkListenerJobEnd;
import org.apache.spark.scheduler.SparkListenerJobStart;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.scheduler.StageInfo;

/**
 * The jobs of one run of a cell, which are those that carry its tag. Spark's listener thread tells
 * it what happens, and any thread may ask.
 */
final class CellJobs {
  /** A job takes a moment to reach even a free executor. */
  private static final long HANDOVER_MILLIS = 400;

  private record Job(long start, List<Integer> stages) {}

  private record Stage(int tasks, BitSet done) {}

  private final String tag;
  private final String label;
  private final Map<Integer, Job> running = new HashMap<>();
  private final Map<Integer, Stage> active = new HashMap<>();
  private State outcome = State.DONE;
  private boolean cancelled;
  private boolean taskStarted;
  private int jobs;
  private int stagesEnded;
  private int tasksOfEnded;
  private int tasksDoneOfEnded;
  private int retries;
  private long busySince;
  private long busyMillis;
  private long longestMillis;

  /** The label is what the Spark UI calls the jobs. */
  CellJobs(String tag, String label) {
    this.tag = tag;
    this.label = label;
  }

  String tag() {
    return tag;
  }

  String label() {
    return label;
  }

  synchronized void markCancelled() {
    cancelled = true;
  }

  synchronized void jobStarted(SparkListenerJobStart job) {
    if (running.isEmpty()) {
      busySince = job.time();
      taskStarted = false;
    }
    jobs++;
    List<Integer> stages = asJava(job.stageInfos()).stream().map(StageInfo::stageId).toList();
    running.put(job.jobId(), new Job(job.time(), stages));
  }

  synchronized void jobEnded(SparkListenerJobEnd end, boolean succeeded) {
    Job job = running.remove(end.jobId());
    if (job != null) {
      longestMillis = Math.max(longestMillis, end.time() - job.start());
      busyMillis += running.isEmpty() ? end.time() - busySince : 0;
      outcome = succeeded ? State.DONE : State.FAILED;
    }
  }

  synchronized void stageStarted(StageInfo stage) {
    if (running.values().stream().anyMatch(job -> job.stages().contains(stage.stageId()))) {
      active.put(stage.stageId(), new Stage(stage.numTasks(), new BitSet()));
    }
  }

  synchronized void stageEnded(StageInfo info) {
    Stage stage = active.remove(info.stageId());
    if (stage != null) {
      stagesEnded++;
      tasksOfEnded += stage.tasks();
      tasksDoneOfEnded += stage.done().cardinality();
    }
  }

  synchronized void taskStarted(int stageId) {
    taskStarted |= active.containsKey(stageId);
  }

  synchronized void taskEnded(SparkListenerTaskEnd task) {
    Stage stage = active.get(task.stageId());
    if (stage != null && task.taskInfo().successful()) {
      stage.done().set(task.taskInfo().index());
    } else if (stage != null && task.taskInfo().failed()) {
      retries++;
    }
  }

  synchronized JobProgress progress(long now) {
    int tasks = active.values().stream().mapToInt(Stage::tasks).sum();
    int done = active.values().stream().mapToInt(stage -> stage.done().cardinality()).sum();
    long oldest = running.values().stream().mapToLong(Job::start).min().orElse(now);
    return new JobProgress(
        state(now),
        jobs,
        new Count(stagesEnded, stagesEnded + active.size() + stagesAhead()),
        new Count(tasksDoneOfEnded + done, tasksOfEnded + tasks),
        new Count(done, tasks),
        retries,
        Duration.ofMillis(busyMillis + (running.isEmpty() ? 0 : now - busySince)),
        Duration.ofMillis(Math.max(longestMillis, now - oldest)));
  }

  private State state(long now) {
    if (cancelled && (!running.isEmpty() || outcome == State.FAILED)) {
      return State.CANCELLED;
    }
    if (running.isEmpty()) {
      return outcome;
    }
    return taskStarted || now - busySince < HANDOVER_MILLIS ? State.RUNNING : State.WAITING;
  }

  /** A job also lists the stages that it skips; those have lower numbers than any that runs. */
  private int stagesAhead() {
    int newest = active.keySet().stream().max(Integer::compare).orElse(Integer.MAX_VALUE);
    return (int)
        running.values().stream()
            .flatMap(job -> job.stages().stream())
            .filter(stage -> stage > newest)
            .distinct()
            .count();
  }
}
