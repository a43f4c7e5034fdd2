package dev.cortado.dataframe.internal.exec.fast;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.MonotonicallyIncreasingID;
import org.apache.spark.sql.catalyst.expressions.Nondeterministic;
import org.apache.spark.sql.catalyst.expressions.PlanExpression;
import org.apache.spark.sql.catalyst.expressions.UserDefinedExpression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.ObjectProducer;
import org.apache.spark.sql.catalyst.plans.logical.TypedFilter;
import org.apache.spark.sql.catalyst.plans.physical.UnspecifiedDistribution$;
import org.apache.spark.sql.execution.LogicalRDD;
import org.apache.spark.sql.execution.SampleExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.TakeOrderedAndProjectExec;
import org.apache.spark.sql.execution.columnar.InMemoryRelation;

/** What a physical plan holds that decides where it may run. */
public final class Eligibility {
  /** Operators that only compute rows from rows. A plan with any other gets all of Spark. */
  private static final Set<String> PLAIN =
      Set.of(
          "BatchScanExec",
          "BroadcastHashJoinExec",
          "BroadcastNestedLoopJoinExec",
          "CoalesceExec",
          "CollectLimitExec",
          "ColumnarToRowExec",
          "CommandResultExec",
          "ExpandExec",
          "FileSourceScanExec",
          "FilterExec",
          "GenerateExec",
          "GlobalLimitExec",
          "HashAggregateExec",
          "InMemoryTableScanExec",
          "LocalLimitExec",
          "LocalTableScanExec",
          "ObjectHashAggregateExec",
          "OneRowRelationExec",
          "ProjectExec",
          "RDDScanExec",
          "RangeExec",
          "SampleExec",
          "ShuffledHashJoinExec",
          "SortAggregateExec",
          "SortExec",
          "SortMergeJoinExec",
          "TakeOrderedAndProjectExec",
          "UnionExec",
          "WindowExec",
          "WindowGroupLimitExec");

  /** Scans of what executors hold, or of RDDs, which may run any code. */
  private static final Set<String> REMOTE = Set.of("InMemoryTableScanExec", "RDDScanExec");

  private boolean readsFromExecutors;
  private boolean runsUserCode;

  private Eligibility() {}

  /** Throws {@link NotEligible} for a plan that only all of Spark may run. */
  static Eligibility of(SparkPlan plan) {
    Eligibility found = new Eligibility();
    found.visit(plan);
    return found;
  }

  /**
   * Whether a node of a logical plan runs code that is not Spark's, or reads what executors hold.
   */
  static boolean mayNeedExecutor(LogicalPlan node) {
    return node instanceof InMemoryRelation || node instanceof LogicalRDD || hasUserCode(node);
  }

  private static boolean hasUserCode(LogicalPlan node) {
    return node instanceof ObjectProducer
        || node instanceof TypedFilter
        || node.expressions().exists(e -> e.exists(UserDefinedExpression.class::isInstance));
  }

  boolean runsUserCode() {
    return runsUserCode;
  }

  /** Whether this must be a real task: user code behaves there as it does on large data. */
  boolean needsExecutor() {
    return readsFromExecutors || runsUserCode;
  }

  private void visit(SparkPlan node) {
    String kind = node.getClass().getSimpleName();
    if (!PLAIN.contains(kind)) {
      throw new NotEligible();
    }
    if (drawsByPartition(node) && node.exists(Eligibility::repartitions)) {
      throw new NotEligible();
    }
    readsFromExecutors |= REMOTE.contains(kind);
    asJava(node.expressions()).forEach(this::visit);
    asJava(node.children()).forEach(this::visit);
  }

  /** Row ids aside, which promise no more than to grow along the rows. */
  private static boolean drawsByPartition(SparkPlan node) {
    return node instanceof SampleExec
        || node.expressions()
            .exists(
                expression ->
                    expression.exists(
                        part ->
                            part instanceof Nondeterministic
                                && !(part instanceof MonotonicallyIncreasingID)));
  }

  private static boolean repartitions(SparkPlan node) {
    return node instanceof TakeOrderedAndProjectExec
        || node.requiredChildDistribution().exists(d -> !(d instanceof UnspecifiedDistribution$));
  }

  private void visit(Expression expression) {
    if (expression instanceof PlanExpression) {
      throw new NotEligible();
    }
    runsUserCode |= expression instanceof UserDefinedExpression;
    asJava(expression.children()).forEach(this::visit);
  }
}
