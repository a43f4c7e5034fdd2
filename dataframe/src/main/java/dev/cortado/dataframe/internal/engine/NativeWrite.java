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
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.QueryExecution;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Has DuckDB write the result of a query of large Parquet files, so that Spark sees no row of it.
 */
public final class NativeWrite {
  private static final Logger LOG = LoggerFactory.getLogger(NativeWrite.class);

  private NativeWrite() {}

  /** False if DuckDB cannot, and then nothing has been written. */
  public static boolean parquet(
      QueryExecution query, Map<String, String> metadata, OutputStream out) throws IOException {
    SparkSession session = query.sparkSession();
    if (NativeChoice.obstacle(session).isPresent()
        || !new Workload(FastPath.nativeBytes(session)).isWorthWriting(query.optimizedPlan())) {
      return false;
    }
    Path file = Execution.scratchPath(session.sparkContext());
    try {
      NativeQuery copy =
          session.withActive(
              () -> CopyPrinter.print(session, query.optimizedPlan(), file, metadata));
      if (new NativeRun(session, query.optimizedPlan(), copy)
          .attempt(ArrowReader::loadNextBatch)
          .isEmpty()) {
        return false;
      }
      Files.copy(file, out);
      return true;
    } catch (Unlisted e) {
      LOG.info("Left to Spark: {}", e.getMessage());
      return false;
    } finally {
      Files.deleteIfExists(file);
    }
  }
}
