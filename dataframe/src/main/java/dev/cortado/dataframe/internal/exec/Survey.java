package dev.cortado.dataframe.internal.exec;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.PlanExpression;
import org.apache.spark.sql.catalyst.expressions.UserDefinedExpression;
import org.apache.spark.sql.execution.SparkPlan;

/** What a physical plan holds that decides where it may run. */
final class Survey {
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

  private Survey() {}

  /** Throws {@link NotSmall} for a plan that only all of Spark may run. */
  static Survey of(SparkPlan plan) {
    Survey survey = new Survey();
    survey.visit(plan);
    return survey;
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
      throw new NotSmall();
    }
    readsFromExecutors |= REMOTE.contains(kind);
    asJava(node.expressions()).forEach(this::visit);
    asJava(node.children()).forEach(this::visit);
  }

  private void visit(Expression expression) {
    if (expression instanceof PlanExpression) {
      throw new NotSmall();
    }
    runsUserCode |= expression instanceof UserDefinedExpression;
    asJava(expression.children()).forEach(this::visit);
  }
}
