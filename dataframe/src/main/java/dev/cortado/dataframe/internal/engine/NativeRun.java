package dev.cortado.dataframe.internal.engine;

import dev.cortado.common.NativeSettings;
import dev.cortado.dataframe.internal.catalyst.Catalyst;
import dev.cortado.dataframe.internal.engine.duckdb.DeferredRdd;
import dev.cortado.dataframe.internal.engine.duckdb.Execution;
import dev.cortado.dataframe.internal.engine.duckdb.ResultRdd;
import dev.cortado.dataframe.internal.engine.duckdb.Rows;
import dev.cortado.dataframe.internal.engine.sql.NativeQuery;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.internal.SQLConf;
import org.jspecify.annotations.Nullable;

/**
 * Gets the rows of a part of a plan from DuckDB. If that fails, plain Spark runs the part, and its
 * rows or its error stand. Any thread may use it.
 */
public final class NativeRun {
  private final SparkSession session;
  private final LogicalPlan plan;
  private final NativeQuery query;
  private final boolean isDeferred;
  private @Nullable RDD<InternalRow> rows;

  /** If it {@code isDeferred}, asking for its RDD runs nothing. */
  NativeRun(SparkSession session, LogicalPlan plan, NativeQuery query, boolean isDeferred) {
    this.isDeferred = isDeferred;
    this.session = session;
    this.plan = plan;
    this.query = query;
  }

  LogicalPlan plan() {
    return plan;
  }

  /** For a plan's text. */
  @Override
  public String toString() {
    return plan.map(LogicalPlan::nodeName).distinct().mkString("(", ", ", ")");
  }

  RDD<InternalRow> rdd() {
    return isDeferred ? new DeferredRdd(session.sparkContext(), this::result) : result();
  }

  /** Runs the query, at the first call. */
  private synchronized RDD<InternalRow> result() {
    if (rows == null) {
      rows =
          run(
              batches -> ResultRdd.of(session.sparkContext(), plan.schema(), batches),
              SparkPlan::execute);
    }
    return rows;
  }

  Optional<InternalRow[]> tryCollect() {
    return attempt(this::collect);
  }

  InternalRow[] collect() {
    return run(this::collect, SparkPlan::executeCollect);
  }

  private InternalRow[] collect(ArrowReader batches) throws IOException, SQLException {
    long most = session.sparkContext().getConf().getSizeAsBytes("spark.driver.maxResultSize", "1g");
    List<InternalRow> all = new ArrayList<>();
    Rows rows = new Rows(plan.schema());
    long bytes = 0;
    while (batches.loadNextBatch()) {
      for (var batch = rows.of(batches.getVectorSchemaRoot()); batch.hasNext(); ) {
        UnsafeRow row = ((UnsafeRow) batch.next()).copy();
        bytes += row.getSizeInBytes();
        all.add(row);
      }
      if (most > 0 && bytes > most) {
        throw new SQLException("The result is larger than spark.driver.maxResultSize");
      }
    }
    return all.toArray(InternalRow[]::new);
  }

  private <T> T run(Execution.Sink<T> sink, Function<SparkPlan, T> plain) {
    return attempt(sink)
        .orElseGet(
            () ->
                plain.apply(
                    onSpark(copy -> QueryExecution.prepareExecutedPlan(session, copy), plan)));
  }

  /** Empty if DuckDB fails. */
  <T> Optional<T> attempt(Execution.Sink<T> sink) {
    try {
      T result = Execution.run(session, query, this::scan, sink);
      NativeLog.noteFinished();
      return Optional.of(result);
    } catch (SQLException | IOException | LinkageError e) {
      NativeLog.noteFailure(e);
      return Optional.empty();
    }
  }

  /** A bare scan if that is all, since it may give whole batches. */
  private SparkPlan scan(NativeQuery.Input input) {
    LogicalPlan columns = Catalyst.project(input.columns(), input.leaf());
    SparkPlan planned =
        onSpark(
            used -> QueryExecution.createSparkPlan(session.sessionState().planner(), used),
            columns);
    SparkPlan scan = planned instanceof ProjectExec project ? project.child() : planned;
    // A source's own strategy may add to its scan, as Delta's adds a filter of deleted rows.
    return scan.children().isEmpty() && planned.outputSet().subsetOf(scan.outputSet())
        ? scan
        : onSpark(used -> QueryExecution.prepareExecutedPlan(session, used), columns);
  }

  private SparkPlan onSpark(Function<LogicalPlan, SparkPlan> planner, LogicalPlan part) {
    SQLConf plain = session.sessionState().conf().clone();
    plain.setConfString(NativeSettings.ENABLED, "false");
    return session.withActive(() -> SQLConf.withExistingConf(plain, () -> planner.apply(part)));
  }
}
