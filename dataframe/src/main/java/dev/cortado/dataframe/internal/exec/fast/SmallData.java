package dev.cortado.dataframe.internal.exec.fast;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.cortado.common.NativeSettings;
import dev.cortado.dataframe.internal.catalyst.InputSize;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.SparkThrowable;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.LocalTableScanExec;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.internal.SQLConf;

/** Runs a query on small inputs: interpreted, with no shuffle, and if it can with no job. */
public final class SmallData {
  /** Each turns off work that pays only on large data. None changes a result. */
  private static final Map<String, String> SETTINGS =
      Map.ofEntries(
          Map.entry("spark.sql.adaptive.enabled", "false"),
          Map.entry(NativeSettings.ENABLED, "false"),
          Map.entry("spark.sql.codegen.wholeStage", "false"),
          Map.entry("spark.sql.codegen.factoryMode", "NO_CODEGEN"),
          Map.entry("spark.sql.shuffle.partitions", "1"),
          Map.entry("spark.sql.constraintPropagation.enabled", "false"),
          Map.entry("spark.sql.subexpressionElimination.enabled", "false"),
          Map.entry("spark.sql.exchange.reuse", "false"),
          Map.entry("spark.sql.optimizer.dynamicPartitionPruning.enabled", "false"),
          Map.entry("spark.sql.optimizer.runtime.bloomFilter.enabled", "false"));

  private final SparkSession session;
  private final SQLConf conf;

  SmallData(SparkSession session) {
    this.session = session;
    this.conf = session.sessionState().conf().clone();
    SETTINGS.forEach(conf::setConfString);
  }

  public static Optional<FastPlan> plan(QueryExecution query) {
    return InputSize.isSmall(query.sparkSession(), query.analyzed())
        ? Optional.of(new SmallData(query.sparkSession()).plan(query, false))
        : Optional.empty();
  }

  FastPlan plan(QueryExecution query, boolean limitScan) {
    // The optimiser itself calls a lambda on rows that were typed in, so such a plan is optimised
    // once, for whichever path runs it. And only a plan on this thread can turn back if it fails.
    LogicalPlan input = query.withCachedData();
    LogicalPlan optimized =
        ShortOptimizer.isOn(session) && !input.exists(Eligibility::mayNeedExecutor)
            ? within(() -> ShortOptimizer.optimize(session.sessionState(), input))
            : query.optimizedPlan();
    return plan(optimized, () -> physical(optimized), limitScan);
  }

  SparkPlan physical(LogicalPlan optimized) {
    return QueryExecution.createSparkPlan(session.sessionState().planner(), optimized);
  }

  /** {@code planner} gives a physical plan that has no exchanges yet. */
  FastPlan plan(LogicalPlan optimized, Supplier<SparkPlan> planner, boolean limitScan) {
    SparkPlan planned = within(planner);
    if (planned instanceof LocalTableScanExec table) {
      return new FastPlan(optimized, planned, false, () -> asJava(table.rows()));
    }
    Eligibility eligibility = Eligibility.of(planned);
    if (limitScan && eligibility.needsExecutor()) {
      throw new NotEligible();
    }
    SinglePartitionPlan single =
        within(() -> new SinglePartitionPlan(session, planned, eligibility, limitScan));
    RDD<InternalRow> rows = within(single::rows);
    if (shuffles(rows)) {
      throw new NotEligible();
    }
    return new FastPlan(
        optimized,
        single.plan(),
        eligibility.needsExecutor(),
        () ->
            within(
                () ->
                    eligibility.needsExecutor()
                        ? LocalTasks.onExecutors(rows)
                        : onThisThread(rows)));
  }

  private static List<InternalRow> onThisThread(RDD<InternalRow> rows) {
    try {
      return LocalTasks.onThisThread(rows);
    } catch (RuntimeException e) {
      // The whole optimiser may drop what failed here, as in `1 div x > 0 and false`.
      throw e instanceof SparkThrowable ? new NotEligible() : e;
    }
  }

  private <T> T within(Supplier<T> work) {
    return SQLConf.withExistingConf(conf, work::get);
  }

  private static boolean shuffles(RDD<?> rdd) {
    return asJava(rdd.dependencies()).stream()
        .anyMatch(parent -> parent instanceof ShuffleDependency || shuffles(parent.rdd()));
  }
}
