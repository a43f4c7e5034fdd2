package dev.cortado.dataframe.internal.exec.fast;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.cortado.dataframe.internal.base.FastPath;
import dev.cortado.dataframe.internal.catalyst.Extensions;
import dev.cortado.dataframe.internal.catalyst.Rules;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.catalyst.optimizer.Optimizer;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.internal.SessionState;
import org.jspecify.annotations.Nullable;

/**
 * Spark's optimiser with fewer rules: those that Spark says a right answer needs, and the few that
 * pay on small data. All of them take longer than the query itself.
 */
final class ShortOptimizer {
  /** Spark lists several of these more than once; here each runs in its first batch only. */
  private static final Set<String> WORTHWHILE =
      Set.of(
          "CollapseProject",
          "CollapseWindow",
          "ColumnPruning",
          "ConstantFolding",
          "ConvertToLocalRelation",
          "DecimalAggregates",
          "EliminateDistinct",
          "EliminateLimits",
          "EliminateSorts",
          "InlineCTE",
          "OptimizeIn",
          "OptimizeWindowFunctions",
          "PushDownPredicates",
          "RemoveNoopOperators",
          "ReorderJoin",
          "RewriteWithExpression");

  private record Batch(List<Rule<LogicalPlan>> rules, int mostRounds) {}

  private static volatile @Nullable ShortOptimizer latest;

  private final Optimizer whole;
  private final List<Batch> batches = new ArrayList<>();

  private ShortOptimizer(Optimizer whole) {
    this.whole = whole;
    Set<String> needed = Set.copyOf(asJava(whole.nonExcludableRules()));
    Set<String> unused = new HashSet<>(WORTHWHILE);
    for (var batch : asJava(whole.batches())) {
      List<Rule<LogicalPlan>> rules = new ArrayList<>();
      for (Rule<LogicalPlan> rule : asJava(batch.rules())) {
        String name = rule.ruleName();
        if (needed.contains(name) || unused.remove(name.substring(name.lastIndexOf('.') + 1))) {
          rules.add(rule);
        }
      }
      batches.add(new Batch(rules, batch.strategy().maxIterations()));
    }
  }

  /** Rules that are added or excluded may count on any other, so the whole optimiser runs them. */
  static boolean isOn(SparkSession session) {
    SessionState state = session.sessionState();
    return FastPath.SHORT_OPTIMIZER.isOn(session)
        && !Extensions.of(session).optimise()
        && state.experimentalMethods().extraOptimizations().isEmpty()
        && state.conf().optimizerExcludedRules().isEmpty();
  }

  static LogicalPlan optimize(SessionState state, LogicalPlan plan) {
    ShortOptimizer optimizer = latest;
    if (optimizer == null || !optimizer.whole.equals(state.optimizer())) {
      optimizer = new ShortOptimizer(state.optimizer());
      latest = optimizer;
    }
    LogicalPlan optimized = plan;
    for (Batch batch : optimizer.batches) {
      optimized = Rules.untilStable(batch.rules(), batch.mostRounds(), optimized);
    }
    return optimized;
  }
}
