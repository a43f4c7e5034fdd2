package dev.cortado.kernel.spark;

import java.time.Duration;

/**
 * How far the Spark jobs of a cell have come.
 *
 * @param stages those that have started, and those that running jobs have ahead of them
 * @param tasks those of all the stages that have started
 * @param active the tasks of the stages that are running now
 * @param retries how often a task has failed or been lost
 * @param busy for how long at least one job has been running
 * @param longest the time of the longest job, running or not
 */
public record JobProgress(
    State state,
    int jobs,
    Count stages,
    Count tasks,
    Count active,
    int retries,
    Duration busy,
    Duration longest) {

  /** What the jobs are doing or, when none runs, how the last one ended. */
  public enum State {
    /** A job is there, and no executor has taken a task. */
    WAITING,
    RUNNING,
    DONE,
    FAILED,
    CANCELLED
  }

  /** So many done, of a total. */
  public record Count(int done, int total) {}
}
