package dev.cortado.dataframe.internal.comet;

import java.util.function.UnaryOperator;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.execution.ColumnarRule;
import org.apache.spark.sql.execution.SparkPlan;
import scala.runtime.AbstractFunction1;
import scala.runtime.BoxedUnit;

/**
 * Takes the place of Comet's own extension, which would load its library for the first query of any
 * size. These rules call Comet's only for a plan that {@link NativeChoice} gives to it.
 */
public final class NativeExtension extends AbstractFunction1<SparkSessionExtensions, BoxedUnit> {
  @Override
  public BoxedUnit apply(SparkSessionExtensions extensions) {
    extensions.injectQueryStagePrepRule(session -> new Step(plan -> convert(session, plan, true)));
    extensions.injectQueryStageOptimizerRule(session -> new Step(NativeExtension::reuse));
    extensions.injectColumnar(Transitions::new);
    return BoxedUnit.UNIT;
  }

  private static SparkPlan convert(SparkSession session, SparkPlan plan, boolean adaptive) {
    return NativeChoice.choose(session, plan) ? CometRules.convert(session, plan, adaptive) : plan;
  }

  /** Comet also wraps the subquery that prunes the partitions of a scan of Spark's. */
  private static SparkPlan reuse(SparkPlan plan) {
    return NativePlans.isNative(plan) || plan.subqueriesAll().exists(NativePlans::isComets)
        ? CometRules.reuse(plan)
        : plan;
  }

  private static final class Transitions extends ColumnarRule {
    private final SparkSession session;

    Transitions(SparkSession session) {
      this.session = session;
    }

    @Override
    public Rule<SparkPlan> preColumnarTransitions() {
      return new Step(plan -> convert(session, plan, false));
    }

    @Override
    public Rule<SparkPlan> postColumnarTransitions() {
      return new Step(
          plan -> NativePlans.isNative(plan) ? CometRules.tidyTransitions(session, plan) : plan);
    }
  }

  private static final class Step extends Rule<SparkPlan> {
    private final UnaryOperator<SparkPlan> change;

    Step(UnaryOperator<SparkPlan> change) {
      this.change = change;
    }

    @Override
    public SparkPlan apply(SparkPlan plan) {
      return change.apply(plan);
    }
  }
}
