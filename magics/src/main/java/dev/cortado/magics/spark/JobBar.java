package dev.cortado.magics.spark;

import dev.cortado.kernel.Threads;
import dev.cortado.kernel.cell.CellWatcher;
import dev.cortado.kernel.display.Displays;
import dev.cortado.kernel.display.Html;
import dev.cortado.kernel.spark.JobProgress;
import dev.cortado.kernel.spark.SparkRuntime;
import dev.cortado.magics.view.ViewParts;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.dflib.jjava.jupyter.kernel.display.DisplayData;
import org.dflib.jjava.jupyter.kernel.display.mime.MIMEType;
import org.jspecify.annotations.Nullable;

/**
 * One progress bar for all the Spark jobs of a cell, once one of them has run for half a second. A
 * thread of its own redraws it while the cell runs.
 */
final class JobBar implements CellWatcher {
  private static final Duration PATIENCE = Duration.ofMillis(500);
  private static final Duration LONG_WAIT = Duration.ofSeconds(15);
  private static final long REDRAW_MILLIS = 200;

  private final SparkRuntime spark;
  private final Displays displays;
  private final ScheduledExecutorService timer = Threads.timer("cortado-progress");
  private @Nullable Future<?> redraws;
  private @Nullable String id;
  private @Nullable Object drawn;

  JobBar(SparkRuntime spark, Displays displays) {
    this.spark = spark;
    this.displays = displays;
  }

  @Override
  public synchronized void started() {
    redraws =
        timer.scheduleWithFixedDelay(
            this::redraw, PATIENCE.toMillis(), REDRAW_MILLIS, TimeUnit.MILLISECONDS);
  }

  @Override
  public synchronized void ended() {
    if (redraws != null) {
      redraws.cancel(false);
      redraws = null;
    }
    if (id != null) {
      spark.awaitReports();
      JobProgress last = spark.progress();
      // A saved notebook would otherwise differ after each run.
      boolean usual = last.state() == JobProgress.State.DONE && last.retries() == 0;
      displays.update(
          id, ViewParts.asProgress(usual ? Html.bundle("", "") : ViewParts.quiet(summary(last))));
      id = null;
    }
  }

  private synchronized void redraw() {
    JobProgress now = spark.progress();
    boolean betweenStages = now.state() == JobProgress.State.RUNNING && now.active().total() == 0;
    if (redraws == null || now.longest().compareTo(PATIENCE) < 0 || betweenStages) {
      return;
    }
    DisplayData view = ViewParts.asProgress(view(now));
    Object text = view.getData(MIMEType.TEXT_PLAIN);
    if (id == null) {
      id = displays.show(view);
    } else if (!text.equals(drawn)) {
      displays.update(id, view);
    }
    drawn = text;
  }

  private static DisplayData view(JobProgress now) {
    String time = ViewParts.time(now.busy());
    return switch (now.state()) {
      case WAITING ->
          ViewParts.progress(
              0,
              0,
              "Waiting for an executor · "
                  + time
                  + (now.longest().compareTo(LONG_WAIT) > 0
                      ? " · the cluster may be busy, or lack the memory or cores asked for"
                      : ""));
      case RUNNING ->
          ViewParts.progress(
              now.active().done(),
              now.active().total(),
              "Stage %d of %d · %s of %s%s · %s"
                  .formatted(
                      Math.min(now.stages().done() + 1, now.stages().total()),
                      now.stages().total(),
                      ViewParts.number(now.active().done()),
                      ViewParts.count(now.active().total(), "task"),
                      retries(now),
                      time));
      case DONE, FAILED, CANCELLED -> ViewParts.quiet(summary(now));
    };
  }

  private static String summary(JobProgress last) {
    String outcome =
        switch (last.state()) {
          case DONE -> "";
          case FAILED -> " · failed";
          case CANCELLED -> " · cancelled";
          case WAITING, RUNNING -> " · still running when the cell ended";
        };
    boolean all = last.tasks().done() == last.tasks().total();
    return "Spark: %s, %s, %s%s%s · %s%s"
        .formatted(
            ViewParts.count(last.jobs(), "job"),
            ViewParts.count(last.stages().total(), "stage"),
            all ? "" : ViewParts.number(last.tasks().done()) + " of ",
            ViewParts.count(last.tasks().total(), "task"),
            last.state() == JobProgress.State.DONE ? retries(last) : "",
            ViewParts.time(last.busy()),
            outcome);
  }

  private static String retries(JobProgress progress) {
    return progress.retries() == 0 ? "" : " (" + ViewParts.number(progress.retries()) + " retried)";
  }
}
