package dev.cortado.dataframe.internal.exec;

import static scala.jdk.javaapi.CollectionConverters.asScala;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.MapOutputStatistics;
import org.apache.spark.SparkException;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.CoalescedPartitionSpec;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.SQLExecution;
import org.apache.spark.sql.execution.ShufflePartitionSpec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec;
import org.apache.spark.sql.execution.exchange.BroadcastExchangeExec;
import org.apache.spark.sql.execution.exchange.ShuffleExchangeExec;
import org.apache.spark.util.ThreadUtils;
import scala.Option;
import scala.concurrent.Future;
import scala.concurrent.duration.Duration;

/**
 * Runs an aggregate of large data in local mode. The first stage is Spark's as ever. If it leaves
 * little, the rest is small data, and is spared replanning, a compiler run and a second job.
 */
final class FewGroups {
  /** Of compressed shuffle output: some tens of thousands of partial groups. */
  private static final long MOST_BYTES = 300_000;

  private final SparkSession session;
  private final SparkPlan planned;
  private final SparkPlan partial;
  private final SparkPlan whole;
  private final ShuffleExchangeExec shuffle;

  private FewGroups(SparkSession session, SparkPlan planned) {
    this.session = session;
    this.planned = planned;
    this.partial =
        lowest(planned, BaseAggregateExec.class)
            .map(SparkPlan.class::cast)
            .orElseThrow(NotSmall::new);
    Survey survey = Survey.of(planned);
    this.whole = QueryExecution.prepareExecutedPlan(session, planned);
    this.shuffle = lowest(whole, ShuffleExchangeExec.class).orElseThrow(NotSmall::new);
    // A join below the aggregate may broadcast. One that shuffles is better planned adaptively.
    if (!shuffle.output().equals(partial.output())
        || shuffle.child().exists(ShuffleExchangeExec.class::isInstance)) {
      throw new NotSmall();
    }
    // Slow code could outlast a broadcast's timeout, which adaptive plans lack.
    if (survey.needsExecutor() && whole.exists(BroadcastExchangeExec.class::isInstance)) {
      throw new NotSmall();
    }
  }

  /** The rows, or nothing if the query has another shape. Nothing has then run. */
  static Optional<List<InternalRow>> run(SparkSession session, QueryExecution execution) {
    if (!session.sparkContext().isLocal() || !QueryExecutor.knows(session)) {
      return Optional.empty();
    }
    FewGroups query;
    try {
      query = session.withActive(() -> new FewGroups(session, execution.sparkPlan()));
    } catch (NotSmall e) {
      return Optional.empty();
    }
    return Optional.of(
        session.withActive(() -> SQLExecution.withSQLConfPropagated(session, query::collect)));
  }

  private List<InternalRow> collect() {
    MapOutputStatistics written = firstStage();
    boolean few = written != null && Arrays.stream(written.bytesByPartitionId()).sum() < MOST_BYTES;
    // The whole plan does not run its first stage again: Spark finds the shuffle's output.
    return (few ? SmallData.run(session, this::rest) : Optional.<List<InternalRow>>empty())
        .orElseGet(() -> Arrays.asList(whole.executeCollect()));
  }

  private MapOutputStatistics firstStage() {
    Future<MapOutputStatistics> stage = shuffle.mapOutputStatisticsFuture();
    try {
      ThreadUtils.awaitReady(stage, Duration.Inf());
    } catch (SparkException e) {
      throw ExceptionUtils.asRuntimeException(e);
    }
    return stage.value().get().get(); // Throws what the stage threw, unwrapped.
  }

  private SparkPlan rest() {
    ShufflePartitionSpec[] all = {
      new CoalescedPartitionSpec(0, shuffle.numPartitions(), Option.empty())
    };
    List<InternalRow> rows = Tasks.onThisThread(shuffle.getShuffleRDD(all));
    LocalRelation groups =
        new LocalRelation(partial.output(), asScala(rows).toList(), false, Option.empty());
    return replacePartial(
        planned, QueryExecution.createSparkPlan(session.sessionState().planner(), groups));
  }

  @SuppressWarnings("ReferenceEquality") // This very node.
  private SparkPlan replacePartial(SparkPlan node, SparkPlan scan) {
    return node == partial ? scan : node.mapChildren(child -> replacePartial(child, scan));
  }

  /** The lowest node of a kind that has no branch above it. */
  private static <T> Optional<T> lowest(SparkPlan plan, Class<T> kind) {
    return Optional.of(plan)
        .filter(node -> node.children().size() == 1)
        .map(node -> node.children().head())
        .flatMap(child -> lowest(child, kind))
        .or(() -> Optional.of(plan).filter(kind::isInstance).map(kind::cast));
  }
}
