package dev.cortado.dataframe.internal.catalyst;

import java.util.List;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;

/** Applies Catalyst's rules without the bookkeeping of Spark's own loop. */
public final class Rules {
  private Rules() {}

  /** The plan once a round of the rules changes nothing, or after {@code mostRounds}. */
  public static LogicalPlan untilStable(
      List<Rule<LogicalPlan>> rules, int mostRounds, LogicalPlan start) {
    LogicalPlan plan = start;
    for (int round = 1; ; round++) {
      LogicalPlan before = plan;
      for (Rule<LogicalPlan> rule : rules) {
        plan = rule.apply(plan);
      }
      if (round >= mostRounds || plan.fastEquals(before)) {
        return plan;
      }
    }
  }
}
