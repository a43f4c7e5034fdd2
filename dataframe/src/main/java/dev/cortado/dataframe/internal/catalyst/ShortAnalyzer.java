package dev.cortado.dataframe.internal.catalyst;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.cortado.dataframe.internal.base.FastPath;
import dev.cortado.dataframe.internal.base.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.apache.spark.sql.catalyst.analysis.Analyzer;
import org.apache.spark.sql.catalyst.analysis.AnsiTypeCoercion;
import org.apache.spark.sql.catalyst.analysis.ResolveTimeZone$;
import org.apache.spark.sql.catalyst.analysis.TypeCoercion;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.AttributeReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Generator;
import org.apache.spark.sql.catalyst.expressions.Unevaluable;
import org.apache.spark.sql.catalyst.expressions.UserDefinedExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateFunction;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.AnalysisHelper$;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.catalyst.util.CharVarcharUtils;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.types.DataTypes;

/**
 * Analyses one step of a frame over empty stand-ins for its inputs, with the few of Spark's rules
 * that plain expressions need. All hundred would take milliseconds for each call in a chain.
 */
final class ShortAnalyzer {
  /** Each round settles one more level of nested calls. */
  private static final int MOST_ROUNDS = 20;

  private ShortAnalyzer() {}

  static boolean isOn(SparkSession session) {
    return FastPath.SHORT_ANALYZER.isOn(session) && !Extensions.of(session).analyse();
  }

  /** The plan analysed or, if it has an error or anything but plain steps, as it was. */
  static LogicalPlan analyse(SparkSession session, LogicalPlan plan) {
    if (plan.analyzed() || !isOn(session) || !allNewSteps(plan, ShortAnalyzer::isKnown)) {
      return plan;
    }
    try {
      LogicalPlan resolved =
          plan.resolved() ? plan : session.withActive(() -> resolve(session, plan));
      if (!resolved.resolved() || !allNewSteps(resolved, ShortAnalyzer::isSettled)) {
        return plan;
      }
      if (resolved instanceof Aggregate) {
        session.withActive(
            () -> {
              session.sessionState().analyzer().checkAnalysis(resolved);
              return resolved;
            });
      }
      resolved.setAnalyzed();
      return resolved;
    } catch (Exception e) {
      return plan; // The whole analyser words the error.
    }
  }

  private static LogicalPlan resolve(SparkSession session, LogicalPlan start) {
    Analyzer analyzer = session.sessionState().analyzer();
    List<Rule<LogicalPlan>> rules =
        new ArrayList<>(
            List.of(
                analyzer.ResolveFunctions(),
                ResolveTimeZone$.MODULE$,
                analyzer.ResolveBinaryArithmetic()));
    rules.addAll(
        asJava(
            session.sessionState().conf().ansiEnabled()
                ? AnsiTypeCoercion.typeCoercionRules()
                : TypeCoercion.typeCoercionRules()));
    return AnalysisHelper$.MODULE$.markInAnalyzer(
        () -> Rules.untilStable(rules, MOST_ROUNDS, start));
  }

  private static boolean allNewSteps(LogicalPlan plan, Predicate<LogicalPlan> test) {
    return plan.analyzed()
        || (asJava(plan.children()).stream().allMatch(child -> allNewSteps(child, test))
            && test.test(plan));
  }

  private static boolean isKnown(LogicalPlan step) {
    return step instanceof Project
        || step instanceof LocalRelation
        || step instanceof Aggregate
        || step instanceof Join;
  }

  private static boolean isSettled(LogicalPlan step) {
    return step.missingInput().isEmpty()
        && asJava(step.expressions()).stream()
            .map(expression -> expression instanceof Alias alias ? alias.child() : expression)
            .allMatch(value -> isPlain(value, step));
  }

  private static boolean isPlain(Expression value, LogicalPlan step) {
    if (value instanceof AttributeReference && step instanceof Project) {
      return true;
    }
    return value.deterministic() && !Catalyst.contains(value, node -> needsRules(node, step));
  }

  private static boolean needsRules(Expression node, LogicalPlan step) {
    if (node instanceof AttributeReference column) {
      // Rules pad a CHAR, and match text by its collation.
      return CharVarcharUtils.getRawTypeString(column.metadata()).isDefined()
          || column
              .dataType()
              .existsRecursively(type -> Types.isText(type) && !type.equals(DataTypes.StringType));
    }
    if (node instanceof AggregateExpression || node instanceof AggregateFunction) {
      return !(step instanceof Aggregate);
    }
    // Windows, subqueries and the like are unevaluable until rules have placed them.
    return node instanceof Unevaluable
        || node instanceof Alias
        || node instanceof Generator
        || node instanceof UserDefinedExpression;
  }
}
