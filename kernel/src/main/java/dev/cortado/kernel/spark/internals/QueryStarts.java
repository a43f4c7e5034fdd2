package dev.cortado.kernel.spark.internals;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.StreamingQuery;
import org.apache.spark.sql.streaming.StreamingQueryListener;

/**
 * Tells of each streaming query as it starts, in any session: on the query's thread, while the
 * caller of {@code start} still waits. Spark makes one by name when a session first has a stream.
 */
public final class QueryStarts extends StreamingQueryListener {
  static final String SETTING = "spark.sql.streaming.streamingQueryListeners";

  private static final List<Consumer<StreamingQuery>> LISTENERS = new CopyOnWriteArrayList<>();

  public QueryStarts() {}

  public static void listen(Consumer<StreamingQuery> listener) {
    LISTENERS.add(listener);
  }

  @Override
  public void onQueryStarted(QueryStartedEvent event) {
    StreamingQuery query =
        SparkSession.active().sharedState().activeStreamingQueries().get(event.id());
    if (query != null) {
      LISTENERS.forEach(listener -> listener.accept(query));
    }
  }

  @Override
  public void onQueryProgress(QueryProgressEvent event) {}

  @Override
  public void onQueryTerminated(QueryTerminatedEvent event) {}
}
