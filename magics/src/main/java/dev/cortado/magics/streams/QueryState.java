package dev.cortado.magics.streams;

import dev.cortado.magics.table.Tables;
import dev.cortado.magics.view.ViewParts;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.streaming.StreamingQuery;
import org.apache.spark.sql.streaming.StreamingQueryProgress;
import org.dflib.jjava.jupyter.kernel.display.DisplayData;

/** A streaming query at one moment, in words. The rate and the batch are empty if there is none. */
record QueryState(String state, String rate, String batch) {
  static QueryState of(StreamingQuery query) {
    StreamingQueryProgress last = query.lastProgress();
    String batch = last == null ? "" : "batch " + ViewParts.number(last.batchId());
    if (!query.isActive()) {
      return new QueryState(query.exception().isDefined() ? "failed" : "stopped", "", batch);
    }
    if (last == null) {
      return new QueryState("starting", "", batch);
    }
    if (!query.status().isDataAvailable()) {
      return new QueryState("waiting for data", "", batch);
    }
    double rate = last.inputRowsPerSecond();
    return new QueryState(
        "running",
        rate > 0
            ? String.format(Locale.ROOT, rate < 10 ? "%.1f rows/s" : "%,.0f rows/s", rate)
            : "",
        batch);
  }

  /** Its name or, without one, the start of its id. */
  static String nameOf(StreamingQuery query) {
    return Objects.requireNonNullElse(query.name(), query.id().toString().substring(0, 8));
  }

  static DisplayData table(List<StreamingQuery> queries) {
    List<List<String>> rows = new ArrayList<>();
    for (StreamingQuery query : queries) {
      QueryState now = of(query);
      rows.add(List.of(nameOf(query), now.toString()));
    }
    return Tables.ofText(List.of("Query", "State"), rows);
  }

  @Override
  public String toString() {
    return Stream.of(state, rate, batch)
        .filter(part -> !part.isEmpty())
        .collect(Collectors.joining(" · "));
  }
}
