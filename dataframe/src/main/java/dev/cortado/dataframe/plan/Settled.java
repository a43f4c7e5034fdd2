package dev.cortado.dataframe.plan;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import org.apache.spark.sql.catalyst.expressions.AttributeReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Generator;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.expressions.Unevaluable;
import org.apache.spark.sql.catalyst.expressions.UserDefinedExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateFunction;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.GlobalLimit;
import org.apache.spark.sql.catalyst.plans.logical.LocalLimit;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.Sort;
import org.apache.spark.sql.types.DataTypes;

/**
 * Recognises a plan that the analyser would leave as it is: analysed plans that are only filtered,
 * projected, sorted and limited by plain expressions. Its hundred rules would take milliseconds.
 */
final class Settled {
  private Settled() {}

  static boolean test(LogicalPlan plan) {
    if (plan.analyzed()) {
      return true;
    }
    boolean plainStep =
        plan instanceof Project
            || plan instanceof Filter
            || plan instanceof Sort
            || plan instanceof LocalLimit
            || plan instanceof GlobalLimit;
    return plainStep
        && test(plan.children().head())
        && plan.resolved()
        && plan.missingInput().isEmpty()
        && !(plan instanceof Filter filter
            && !filter.condition().dataType().equals(DataTypes.BooleanType))
        && asJava(plan.expressions()).stream().allMatch(Settled::isPlain);
  }

  private static boolean isPlain(Expression expression) {
    return expression.deterministic() && !Catalyst.contains(expression, Settled::needsRules);
  }

  /** Windows, aggregates, subqueries and the like are unevaluable until rules have placed them. */
  private static boolean needsRules(Expression node) {
    return (node instanceof Unevaluable
            && !(node instanceof AttributeReference || node instanceof SortOrder))
        || node instanceof AggregateFunction
        || node instanceof Generator
        || node instanceof UserDefinedExpression;
  }
}
