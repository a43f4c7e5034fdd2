package dev.cortado.dataframe.internal.comet;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.adaptive.AdaptiveSparkPlanExec;
import org.apache.spark.sql.execution.adaptive.QueryStageExec;
import org.apache.spark.sql.execution.exchange.ReusedExchangeExec;

/** Looks into physical plans, and loads nothing of Comet for one that it has no part in. */
public final class NativePlans {
  private NativePlans() {}

  public static boolean isComets(SparkPlan node) {
    return node.getClass().getName().startsWith("org.apache.spark.sql.comet.");
  }

  /** The operator of Spark's that one of Comet's stands for. Any other stands for itself. */
  public static SparkPlan original(SparkPlan node) {
    return KillChecks.without(isComets(node) ? CometRules.original(node) : node);
  }

  /** Whether an operator is there only to notice an interrupt. */
  public static boolean isKillCheck(SparkPlan node) {
    return KillChecks.isCheck(original(node));
  }

  public static boolean isNative(SparkPlan plan) {
    return nodes(plan).stream().anyMatch(NativePlans::isComets);
  }

  static boolean computes(SparkPlan node, Predicate<Expression> kind) {
    return node.expressions().exists(whole -> whole.exists(kind::test));
  }

  /** With those of the stages that have begun. */
  static List<SparkPlan> nodes(SparkPlan plan) {
    List<SparkPlan> nodes = new ArrayList<>(List.of(plan));
    for (int next = 0; next < nodes.size(); next++) {
      SparkPlan node = nodes.get(next);
      if (node instanceof AdaptiveSparkPlanExec adaptive) {
        nodes.add(adaptive.executedPlan());
      } else if (node instanceof QueryStageExec stage) {
        nodes.add(stage.plan());
      } else if (node instanceof ReusedExchangeExec reused) {
        nodes.add(reused.child());
      }
      nodes.addAll(asJava(node.children()));
    }
    return nodes;
  }
}
