package dev.cortado.dataframe.engine;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.SQLExecution;
import org.apache.spark.sql.internal.SQLConf;

/** Runs a query on small inputs: interpreted, with no shuffle, and if it can with no job. */
final class SmallData {
  /** The releases whose internals this package was tested on. */
  private static final List<String> KNOWN_SPARKS = List.of("4.1.", "4.3.");

  /** Each turns off work that pays only on large data. None changes a result. */
  private static final Map<String, String> SETTINGS =
      Map.of(
          "spark.sql.adaptive.enabled", "false",
          "spark.sql.codegen.wholeStage", "false",
          "spark.sql.codegen.factoryMode", "NO_CODEGEN",
          "spark.sql.shuffle.partitions", "1",
          "spark.sql.autoBroadcastJoinThreshold", String.valueOf(Long.MAX_VALUE),
          "spark.sql.constraintPropagation.enabled", "false",
          "spark.sql.subexpressionElimination.enabled", "false",
          "spark.sql.exchange.reuse", "false",
          "spark.sql.optimizer.dynamicPartitionPruning.enabled", "false",
          "spark.sql.optimizer.runtime.bloomFilter.enabled", "false");

  private SmallData() {}

  /** The rows, or nothing if the query needs all of Spark. No user code has then run. */
  static Optional<List<InternalRow>> run(Query query) {
    SparkSession session = query.session();
    session.sparkContext().assertNotStopped();
    if (!query.isSmall() || KNOWN_SPARKS.stream().noneMatch(session.version()::startsWith)) {
      return Optional.empty();
    }
    SQLConf conf = session.sessionState().conf().clone();
    SETTINGS.forEach(conf::setConfString);
    try {
      return session.withActive(() -> SQLConf.withExistingConf(conf, () -> plan(query)));
    } catch (NotSmall | NoSuchMethodError e) {
      return Optional.empty();
    }
  }

  private static Optional<List<InternalRow>> plan(Query query) {
    SparkSession session = query.session();
    QueryExecution execution = query.execution();
    OnePartitionPlan plan = new OnePartitionPlan(session, execution.optimizedPlan());
    RDD<InternalRow> rows = plan.rows();
    if (shuffles(rows)) {
      return Optional.empty();
    }
    return Optional.of(
        plan.needsExecutor()
            ? SQLExecution.withSQLConfPropagated(session, () -> Tasks.onExecutors(rows))
            : Tasks.onThisThread(rows));
  }

  private static boolean shuffles(RDD<?> rdd) {
    return asJava(rdd.dependencies()).stream()
        .anyMatch(parent -> parent instanceof ShuffleDependency || shuffles(parent.rdd()));
  }
}
