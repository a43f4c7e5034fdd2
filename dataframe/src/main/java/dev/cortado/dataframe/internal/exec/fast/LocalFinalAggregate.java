package dev.cortado.dataframe.internal.exec.fast;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.cortado.dataframe.internal.base.FastPath;
import dev.cortado.dataframe.internal.catalyst.Catalyst;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.MapOutputStatistics;
import org.apache.spark.SparkException;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.CoalescedPartitionSpec;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.ShufflePartitionSpec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.WholeStageCodegenExec;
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
public final class LocalFinalAggregate {
  /** Of compressed shuffle output: some tens of thousands of partial groups. */
  private static final long MOST_BYTES = 300_000;

  private final QueryExecution query;
  private final SparkPlan partial;
  private final SparkPlan whole;
  private final ShuffleExchangeExec shuffle;

  private LocalFinalAggregate(QueryExecution query) {
    SparkPlan planned = query.sparkPlan();
    this.query = query;
    this.partial =
        lowest(planned, BaseAggregateExec.class)
            .map(SparkPlan.class::cast)
            .orElseThrow(NotEligible::new);
    Eligibility eligibility = Eligibility.of(planned);
    this.whole = QueryExecution.prepareExecutedPlan(query.sparkSession(), planned);
    this.shuffle = lowest(whole, ShuffleExchangeExec.class).orElseThrow(NotEligible::new);
    SparkPlan first =
        shuffle.child() instanceof WholeStageCodegenExec code ? code.child() : shuffle.child();
    // The shuffle must hold what that very aggregate gave. A join below it may broadcast, but one
    // that shuffles is better planned adaptively.
    if (!(first instanceof BaseAggregateExec)
        || !lowest(whole, BaseAggregateExec.class).equals(Optional.of(first))
        || first.exists(ShuffleExchangeExec.class::isInstance)) {
      throw new NotEligible();
    }
    // Slow code could outlast a broadcast's timeout, which adaptive plans lack.
    if (eligibility.needsExecutor() && whole.exists(BroadcastExchangeExec.class::isInstance)) {
      throw new NotEligible();
    }
  }

  public static Optional<FastPlan> plan(QueryExecution query) {
    SparkSession session = query.sparkSession();
    if (!FastPath.LOCAL_FINAL_AGGREGATE.isOn(session) || !session.sparkContext().isLocal()) {
      return Optional.empty();
    }
    LocalFinalAggregate path = new LocalFinalAggregate(query);
    return Optional.of(new FastPlan(query.optimizedPlan(), path.whole, true, path::collect));
  }

  private List<InternalRow> collect() {
    MapOutputStatistics written = firstStage();
    if (written != null && Arrays.stream(written.bytesByPartitionId()).sum() < MOST_BYTES) {
      SmallData small = new SmallData(query.sparkSession());
      try {
        return small.plan(query.optimizedPlan(), () -> rest(small), false).rows().get();
      } catch (NotEligible e) {
        // Spark goes on from the shuffle's output, so the first stage does not run again.
      }
    }
    return Arrays.asList(whole.executeCollect());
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

  private SparkPlan rest(SmallData small) {
    ShufflePartitionSpec[] all = {
      new CoalescedPartitionSpec(0, shuffle.numPartitions(), Option.empty())
    };
    List<InternalRow> rows = LocalTasks.onThisThread(shuffle.getShuffleRDD(all));
    return replacePartial(
        query.sparkPlan(), small.physical(Catalyst.relation(asJava(partial.output()), rows)));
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
