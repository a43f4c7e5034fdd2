package dev.cortado.magics.streams;

import dev.cortado.kernel.Threads;
import dev.cortado.kernel.UserError;
import dev.cortado.kernel.cell.CellWatcher;
import dev.cortado.kernel.cell.Notebook;
import dev.cortado.kernel.display.CellOutput;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.streaming.StreamingQuery;
import org.dflib.jjava.jupyter.kernel.display.DisplayData;
import org.slf4j.LoggerFactory;
import scala.jdk.javaapi.OptionConverters;

/**
 * The notebook's streaming queries. A thread of its own redraws the live tables, and tells of each
 * query that dies. It asks, because Spark's events end with Spark, and so miss those that it takes
 * with it.
 */
public final class Streams implements CellWatcher {
  private static final long TICK_MILLIS = 500;

  private final Notebook notebook;
  private final List<Started> queries = new CopyOnWriteArrayList<>();
  private final List<LiveTable> tables = new CopyOnWriteArrayList<>();
  private final AtomicInteger tablesMade = new AtomicInteger();
  private final AtomicBoolean ticking = new AtomicBoolean();
  private final ScheduledExecutorService timer = Threads.timer("cortado-streams");

  private record Started(StreamingQuery query, CellOutput cell) {}

  Streams(Notebook notebook) {
    this.notebook = notebook;
  }

  /** Starts a query for a streaming Dataset, and gives the view that it goes on updating. */
  public DisplayData show(Dataset<?> stream) {
    try {
      LiveTable table = new LiveTable(notebook, stream, "table" + tablesMade.incrementAndGet());
      tables.add(table);
      return table.view();
    } catch (TimeoutException e) {
      throw new IllegalStateException(e);
    }
  }

  /** A cell that runs again has lost the output that its tables were in. */
  @Override
  public void started() {
    tables.stream()
        .filter(table -> table.isOf(notebook.cell().identity()))
        .forEach(table -> stop(table.query()));
  }

  @Override
  public void ended() {}

  void follow(StreamingQuery query) {
    queries.add(new Started(query, notebook.displays().thisCell()));
    if (!ticking.getAndSet(true)) {
      var unused =
          timer.scheduleWithFixedDelay(this::tick, TICK_MILLIS, TICK_MILLIS, TimeUnit.MILLISECONDS);
    }
  }

  List<StreamingQuery> active() {
    return queries.stream().map(Started::query).filter(StreamingQuery::isActive).toList();
  }

  /** The cause of a query's failure, as a cell's error would show it. */
  Optional<String> failure(StreamingQuery query) {
    return OptionConverters.toJava(query.exception())
        .map(
            failure ->
                notebook
                    .evaluator()
                    .reportElsewhere(Objects.requireNonNullElse(failure.getCause(), failure)))
        .map(report -> String.join("\n", report.traceback()));
  }

  static void stop(StreamingQuery query) {
    try {
      query.stop();
    } catch (TimeoutException e) {
      throw new UserError("The query " + QueryState.nameOf(query) + " has not stopped in time.", e);
    }
  }

  private void tick() {
    queries.forEach(started -> carefully(() -> check(started)));
    tables.forEach(table -> carefully(() -> redraw(table)));
  }

  private void check(Started started) {
    StreamingQuery query = started.query();
    String subject = "The streaming query " + QueryState.nameOf(query);
    if (!query.isActive()) {
      queries.remove(started);
      // A cell that awaited the query has just failed with the same.
      if (!notebook.lastFailure().equals(OptionConverters.toJava(query.exception()))) {
        failure(query).ifPresent(cause -> started.cell().warn(subject + " failed.\n" + cause));
      }
    } else if (query.sparkSession().sparkContext().isStopped()) {
      queries.remove(started);
      started.cell().warn(subject + " ended, because Spark stopped or restarted.");
      stop(query);
    }
  }

  private void redraw(LiveTable table) {
    if (!table.query().isActive()) {
      tables.remove(table);
      table.deleteCheckpoint();
    }
    table.redraw();
  }

  /** A failure would end the timer, for every other query too. */
  private static void carefully(Runnable work) {
    try {
      work.run();
    } catch (Exception e) { // Scala throws checked exceptions without declaring them.
      LoggerFactory.getLogger(Streams.class).warn("Could not follow a streaming query", e);
    }
  }
}
