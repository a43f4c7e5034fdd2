package dev.cortado.dataframe.internal.exec;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkThrowable;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.SQLExecution;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.util.CallSite;

/** Runs a query on small inputs: interpreted, with no shuffle, and if it can with no job. */
final class SmallData {
  /** Each turns off work that pays only on large data. None changes a result. */
  private static final Map<String, String> SETTINGS =
      Map.ofEntries(
          Map.entry("spark.sql.adaptive.enabled", "false"),
          Map.entry("spark.sql.codegen.wholeStage", "false"),
          Map.entry("spark.sql.codegen.factoryMode", "NO_CODEGEN"),
          Map.entry("spark.sql.shuffle.partitions", "1"),
          Map.entry("spark.sql.constraintPropagation.enabled", "false"),
          Map.entry("spark.sql.subexpressionElimination.enabled", "false"),
          Map.entry("spark.sql.exchange.reuse", "false"),
          Map.entry("spark.sql.optimizer.dynamicPartitionPruning.enabled", "false"),
          Map.entry("spark.sql.optimizer.runtime.bloomFilter.enabled", "false"));

  private SmallData() {}

  /** The rows, or nothing if the query needs all of Spark. No user code has then run. */
  static Optional<List<InternalRow>> run(Query query) {
    SparkSession session = query.session();
    session.sparkContext().assertNotStopped();
    if (!QueryExecutor.knows(session)) {
      return Optional.empty();
    }
    boolean small = query.isSmall();
    return small || query.isGlimpse()
        ? within(session, () -> optimizeAndCompute(query, !small))
        : Optional.empty();
  }

  /** The same for a physical plan that has no exchanges yet, made under this path's settings. */
  static Optional<List<InternalRow>> run(SparkSession session, Supplier<SparkPlan> planner) {
    return within(session, () -> compute(session, planner.get(), false));
  }

  private static Optional<List<InternalRow>> within(
      SparkSession session, Supplier<Optional<List<InternalRow>>> work) {
    SQLConf conf = session.sessionState().conf().clone();
    SETTINGS.forEach(conf::setConfString);
    SparkContext context = session.sparkContext();
    // Each new RDD walks the stack for whichever of these is missing.
    List<String> unset =
        Stream.of(CallSite.SHORT_FORM(), CallSite.LONG_FORM())
            .filter(key -> context.getLocalProperty(key) == null)
            .toList();
    try {
      unset.forEach(key -> context.setLocalProperty(key, "small data"));
      return session.withActive(() -> SQLConf.withExistingConf(conf, work::get));
    } catch (NotSmall | NoSuchMethodError e) {
      return Optional.empty();
    } finally {
      unset.forEach(key -> context.setLocalProperty(key, null));
    }
  }

  private static Optional<List<InternalRow>> optimizeAndCompute(Query query, boolean glimpse) {
    SparkSession session = query.session();
    LogicalPlan optimized =
        QuickOptimizer.optimize(session.sessionState(), query.execution().withCachedData());
    if (optimized instanceof LocalRelation rows) {
      return Optional.of(asJava(rows.data()));
    }
    SparkPlan planned = QueryExecution.createSparkPlan(session.sessionState().planner(), optimized);
    return compute(session, planned, glimpse);
  }

  private static Optional<List<InternalRow>> compute(
      SparkSession session, SparkPlan planned, boolean glimpse) {
    Survey survey = Survey.of(planned);
    if (glimpse && survey.needsExecutor()) {
      return Optional.empty();
    }
    RDD<InternalRow> rows = new OnePartitionPlan(session, planned, survey, glimpse).rows();
    if (shuffles(rows)) {
      return Optional.empty();
    }
    if (survey.needsExecutor()) {
      return Optional.of(
          SQLExecution.withSQLConfPropagated(session, () -> Tasks.onExecutors(rows)));
    }
    try {
      return Optional.of(Tasks.onThisThread(rows));
    } catch (RuntimeException e) {
      if (e instanceof SparkThrowable) {
        // The whole optimiser may drop what failed here, as in `1 div x > 0 and false`.
        return Optional.empty();
      }
      throw e;
    }
  }

  private static boolean shuffles(RDD<?> rdd) {
    return asJava(rdd.dependencies()).stream()
        .anyMatch(parent -> parent instanceof ShuffleDependency || shuffles(parent.rdd()));
  }
}
