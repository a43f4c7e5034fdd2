package dev.cortado.dataframe.internal.engine;

import dev.cortado.dataframe.internal.catalyst.Catalyst;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.ReturnAnswer;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.SparkStrategy;
import scala.collection.immutable.Seq;
import scala.runtime.AbstractFunction1;
import scala.runtime.BoxedUnit;

/** Gives Spark's planner the strategy that hands large queries to DuckDB. */
public final class NativeExtension extends AbstractFunction1<SparkSessionExtensions, BoxedUnit> {
  @Override
  public BoxedUnit apply(SparkSessionExtensions extensions) {
    extensions.injectPlannerStrategy(session -> new Strategy((SparkSession) session));
    extensions.injectCheckRule(session -> new Watch((SparkSession) session));
    return BoxedUnit.UNIT;
  }

  /** The analyser shows it each plan that it has resolved. */
  private static final class Watch extends AbstractFunction1<LogicalPlan, BoxedUnit> {
    private final SparkSession session;

    Watch(SparkSession session) {
      this.session = session;
    }

    @Override
    public BoxedUnit apply(LogicalPlan plan) {
      Preload.consider(session, plan);
      return BoxedUnit.UNIT;
    }
  }

  /** The planner shows it each plan's root first, and then the operators from the top down. */
  private static final class Strategy extends SparkStrategy {
    private final SparkSession session;

    Strategy(SparkSession session) {
      this.session = session;
    }

    @Override
    public Seq<SparkPlan> apply(LogicalPlan node) {
      LogicalPlan plan = node;
      if (node instanceof ReturnAnswer root) {
        plan = root.child();
        NativeChoice.mark(session, plan);
      }
      return Catalyst.seq(Stream.ofNullable(NativeChoice.planned(plan)).toList());
    }
  }
}
