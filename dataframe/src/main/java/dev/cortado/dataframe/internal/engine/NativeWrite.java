package dev.cortado.dataframe.internal.engine;

import dev.cortado.dataframe.internal.base.FastPath;
import dev.cortado.dataframe.internal.engine.duckdb.Execution;
import dev.cortado.dataframe.internal.engine.sql.CopyPrinter;
import dev.cortado.dataframe.internal.engine.sql.NativeQuery;
import dev.cortado.dataframe.internal.engine.sql.Unlisted;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.QueryExecution;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Has DuckDB write the result of a large query as a Parquet file, so that Spark sees no row of it.
 */
public final class NativeWrite {
  private static final Logger LOG = LoggerFactory.getLogger(NativeWrite.class);

  private final NativeRun run;
  private final Path file;

  private NativeWrite(NativeRun run, Path file) {
    this.run = run;
    this.file = file;
  }

  /** Empty unless all of the query is listed, and it is worth moving. Runs nothing. */
  public static Optional<NativeWrite> of(QueryExecution query, Map<String, String> metadata) {
    SparkSession session = query.sparkSession();
    LogicalPlan plan = query.optimizedPlan();
    if (!new Workload(FastPath.nativeBytes(session)).isWorthWriting(plan)) {
      return Optional.empty();
    }
    Path file = Execution.scratchPath(session.sparkContext());
    try {
      NativeQuery copy = session.withActive(() -> CopyPrinter.print(session, plan, file, metadata));
      return Optional.of(new NativeWrite(new NativeRun(session, plan, copy, false), file));
    } catch (Unlisted e) {
      LOG.info("Left to Spark: {}", e.getMessage());
      return Optional.empty();
    }
  }

  /** False if DuckDB fails, and then nothing has been written. */
  public boolean to(OutputStream out) throws IOException {
    try {
      boolean finished = run.attempt(ArrowReader::loadNextBatch).isPresent();
      if (finished) {
        Files.copy(file, out);
      }
      return finished;
    } finally {
      Files.deleteIfExists(file);
    }
  }
}
