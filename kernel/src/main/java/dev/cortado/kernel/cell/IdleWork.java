package dev.cortado.kernel.cell;

import dev.cortado.kernel.Threads;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.slf4j.LoggerFactory;

/**
 * Does a list of short steps on a thread of its own, each only once no cell has run for a moment,
 * and then ends. A user's cell therefore shares the machine with one step at most.
 */
final class IdleWork implements CellWatcher {
  /** Longer than the gap between the cells of a Run All. */
  private static final long QUIET_NANOS = TimeUnit.MILLISECONDS.toNanos(400);

  private boolean cellRunning;
  private long quietSince = System.nanoTime();

  void start(List<Runnable> steps) {
    Threads.start(
        "cortado-idle",
        () -> {
          try {
            for (Runnable step : steps) {
              awaitQuiet();
              step.run();
            }
          } catch (InterruptedException | RuntimeException e) {
            LoggerFactory.getLogger(IdleWork.class).info("Warming up ended early", e);
          }
        });
  }

  @Override
  public synchronized void started() {
    cellRunning = true;
  }

  @Override
  public synchronized void ended() {
    cellRunning = false;
    quietSince = System.nanoTime();
    notifyAll();
  }

  private synchronized void awaitQuiet() throws InterruptedException {
    while (cellRunning || System.nanoTime() - quietSince < QUIET_NANOS) {
      if (cellRunning) {
        wait();
      } else {
        TimeUnit.NANOSECONDS.timedWait(this, QUIET_NANOS - (System.nanoTime() - quietSince));
      }
    }
  }
}
