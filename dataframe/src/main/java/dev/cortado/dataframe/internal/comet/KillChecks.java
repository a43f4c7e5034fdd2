package dev.cortado.dataframe.internal.comet;

import dev.cortado.dataframe.internal.catalyst.Catalyst;
import java.io.Serializable;
import java.util.List;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.If;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.ScalaUDF;
import org.apache.spark.sql.catalyst.plans.LeftExistence;
import org.apache.spark.sql.execution.FilterExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.joins.BaseJoinExec;
import org.apache.spark.sql.execution.joins.SortMergeJoinExec;
import org.apache.spark.sql.types.DataTypes;
import scala.Option;
import scala.runtime.AbstractFunction0;

/**
 * Lets an interrupt stop a native join. Comet never asks whether its task was killed, and a join
 * can work for hours on one partition. So its pairs pass a test that is always true, and that asks.
 */
final class KillChecks {
  private static final Expression CHECK =
      new ScalaUDF(
          new GoesOn(),
          DataTypes.BooleanType,
          Catalyst.seq(List.of()),
          Catalyst.seq(List.of()),
          Option.empty(),
          Option.apply("not_interrupted"),
          false,
          true);

  private static final class GoesOn extends AbstractFunction0<Object> implements Serializable {
    @Override
    public Object apply() {
      TaskContext.get().killTaskIfInterrupted();
      return true;
    }
  }

  private KillChecks() {}

  static boolean isCheck(Expression part) {
    return part instanceof ScalaUDF call && call.function() instanceof GoesOn;
  }

  static boolean isCheck(SparkPlan node) {
    return node instanceof FilterExec filter && isCheck(filter.condition());
  }

  /** The plan with a check for each join that has none, unless its work is linear. */
  static SparkPlan insert(SparkPlan node) {
    if (isCheck(node)) {
      return node.mapChildren(checked -> checked.mapChildren(KillChecks::insert));
    }
    SparkPlan below = node.mapChildren(KillChecks::insert);
    if (!(below instanceof BaseJoinExec join) || NativePlans.computes(below, KillChecks::isCheck)) {
      return below;
    }
    boolean picksRows = LeftExistence.unapply(join.joinType()).isDefined();
    if (picksRows && below instanceof SortMergeJoinExec && join.condition().isDefined()) {
      // This one tests its condition a key at a time, and a check costs as much as a batch.
      SparkPlan left = isCheck(join.left()) ? join.left() : checked(join.left());
      return below.withNewChildren(Catalyst.seq(List.of(left, join.right())));
    }
    if (join.condition().isDefined()) {
      // Such a join may find nothing for hours, so it is the candidates that are checked.
      Expression condition = join.condition().get();
      return below.mapExpressions(
          part -> part.equals(condition) ? new If(CHECK, part, Literal.FalseLiteral()) : part);
    }
    return picksRows ? below : checked(below);
  }

  private static SparkPlan checked(SparkPlan rows) {
    SparkPlan checked = new FilterExec(CHECK, rows);
    checked.copyTagsFrom(rows);
    return checked;
  }

  /** The operator as it was before. */
  static SparkPlan without(SparkPlan node) {
    return node.mapExpressions(
        part -> part instanceof If test && isCheck(test.predicate()) ? test.trueValue() : part);
  }
}
