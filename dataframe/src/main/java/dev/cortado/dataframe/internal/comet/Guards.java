package dev.cortado.dataframe.internal.comet;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import java.util.List;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.BinaryComparison;
import org.apache.spark.sql.catalyst.expressions.BloomFilterMightContain;
import org.apache.spark.sql.catalyst.expressions.CaseWhen;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Coalesce;
import org.apache.spark.sql.catalyst.expressions.DynamicPruningExpression;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.If;
import org.apache.spark.sql.catalyst.expressions.In;
import org.apache.spark.sql.catalyst.expressions.InSet;
import org.apache.spark.sql.catalyst.expressions.IsNaN;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.KnownFloatingPointNormalized;
import org.apache.spark.sql.catalyst.expressions.LeafExpression;
import org.apache.spark.sql.catalyst.expressions.Like;
import org.apache.spark.sql.catalyst.expressions.Not;
import org.apache.spark.sql.catalyst.expressions.Or;
import org.apache.spark.sql.catalyst.expressions.StringPredicate;
import org.apache.spark.sql.catalyst.expressions.Substring;
import org.apache.spark.sql.catalyst.expressions.XxHash64;
import org.apache.spark.sql.catalyst.optimizer.NormalizeNaNAndZero;
import org.apache.spark.sql.execution.ExecSubqueryExpression;
import org.apache.spark.sql.execution.FilterExec;
import org.apache.spark.sql.execution.SparkPlan;

/**
 * Keeps {@code x != 0 and 1 / x > 2} from failing. Spark computes an operand only for the rows that
 * the ones before it leave open, and Comet for all.
 */
final class Guards {
  private static final List<Class<?>> NEVER_FAIL =
      List.of(
          And.class,
          BinaryComparison.class,
          BloomFilterMightContain.class,
          CaseWhen.class,
          Coalesce.class,
          DynamicPruningExpression.class,
          ExecSubqueryExpression.class,
          If.class,
          In.class,
          InSet.class,
          IsNaN.class,
          IsNotNull.class,
          IsNull.class,
          KnownFloatingPointNormalized.class,
          LeafExpression.class,
          Like.class,
          NormalizeNaNAndZero.class,
          Not.class,
          Or.class,
          StringPredicate.class,
          Substring.class,
          XxHash64.class);

  private Guards() {}

  static boolean protectsOperand(Expression part) {
    return (part instanceof And || part instanceof Or || part instanceof In)
        && asJava(part.children()).stream().skip(1).anyMatch(Guards::mayFail);
  }

  /** The plan with such filters as one filter after another, which Comet can run. */
  static SparkPlan separate(SparkPlan node) {
    SparkPlan below = node.mapChildren(Guards::separate);
    if (below instanceof FilterExec filter && filter.condition().exists(Guards::protectsOperand)) {
      SparkPlan filters = inTurn(filter.condition(), filter.child());
      filters.copyTagsFrom(filter);
      return filters;
    }
    return below;
  }

  private static SparkPlan inTurn(Expression condition, SparkPlan rows) {
    return condition instanceof And both && both.exists(Guards::protectsOperand)
        ? inTurn(both.right(), inTurn(both.left(), rows))
        : new FilterExec(condition, rows);
  }

  private static boolean mayFail(Expression operand) {
    return operand.exists(
        part ->
            part instanceof Cast cast
                ? !Cast.canUpCast(cast.child().dataType(), cast.dataType())
                : NEVER_FAIL.stream().noneMatch(kind -> kind.isInstance(part)));
  }
}
