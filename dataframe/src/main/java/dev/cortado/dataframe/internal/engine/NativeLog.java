package dev.cortado.dataframe.internal.engine;

import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What became of the queries that went to DuckDB, in this JVM. Any thread may use it. */
public final class NativeLog {
  private static final Logger LOG = LoggerFactory.getLogger(NativeLog.class);
  private static final AtomicLong FINISHED = new AtomicLong();
  private static final AtomicLong FAILED = new AtomicLong();

  private static volatile String lastFailure = "";
  private static volatile Optional<String> failureToLoad =
      Stream.of("org/duckdb/DuckDBConnection.class", "org/apache/arrow/c/Data.class")
          .filter(name -> NativeLog.class.getClassLoader().getResource(name) == null)
          .findFirst()
          .map(name -> "DuckDB or arrow-c-data is not on the class path");

  private NativeLog() {}

  public static long finished() {
    return FINISHED.get();
  }

  /** How many of them Spark ran in the end. */
  public static long failed() {
    return FAILED.get();
  }

  public static String lastFailure() {
    return lastFailure;
  }

  static Optional<String> failureToLoad() {
    return failureToLoad;
  }

  static void noteFinished() {
    FINISHED.incrementAndGet();
  }

  static void noteFailure(Throwable failure) {
    FAILED.incrementAndGet();
    // The further lines quote the query.
    lastFailure = ExceptionUtils.getRootCauseMessage(failure).lines().findFirst().orElse("");
    LOG.warn("DuckDB did not finish a query, so Spark runs it: {}", lastFailure);
    if (failure instanceof LinkageError) {
      failureToLoad = Optional.of("DuckDB did not load (" + lastFailure + ")");
    }
  }
}
