package dev.cortado.dataframe.internal.catalyst;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.types.Metadata;

/**
 * Turns expressions into terms. They are analysed against their inputs alone, so the cost does not
 * grow with the plan that those come from.
 */
final class Analysis {
  private final RowSet home;
  private final Map<ExprId, ColumnExpr> scope = new HashMap<>();

  Analysis(RowSet home, List<ColumnExpr> inputs) {
    this.home = home;
    inputs.forEach(input -> scope.put(input.attribute.exprId(), input));
  }

  static List<ColumnExpr> perRow(RowSet home, List<ColumnExpr> inputs, List<Column> columns) {
    Analysis analysis = new Analysis(home, inputs);
    List<Expression> expressions = columns.stream().map(home.session::expression).toList();
    return analysis.resolve(expressions).stream().map(analysis::perRow).toList();
  }

  List<Expression> resolve(List<Expression> expressions) {
    if (expressions.stream().allMatch(Expression::resolved)) {
      return expressions;
    }
    List<Attribute> attributes = scope.values().stream().map(term -> term.attribute).toList();
    return expressionsOf((Project) analyse(expressions, attributes));
  }

  LogicalPlan analyse(List<Expression> expressions, List<Attribute> attributes) {
    List<Alias> named =
        expressions.stream()
            .map(value -> Catalyst.alias(value, "value", Metadata.empty()))
            .toList();
    LogicalPlan plan = Catalyst.project(named, Catalyst.relation(attributes, List.of()));
    return Catalyst.analysed(home.session, plan);
  }

  static List<Expression> expressionsOf(Project project) {
    List<Expression> expressions = new ArrayList<>();
    for (NamedExpression named : asJava(project.projectList())) {
      expressions.add(((Alias) named).child());
    }
    return expressions;
  }

  /** The term of an analysed, deterministic expression. */
  ColumnExpr perRow(Expression expression) {
    if (expression instanceof Attribute attribute) {
      return inputsOf(attribute).get(0);
    }
    return term(expression, new Recipe.PerRow(expression, null));
  }

  ColumnExpr term(Expression expression, Recipe recipe) {
    Attribute attribute = Catalyst.alias(expression, "value", Metadata.empty()).toAttribute();
    return new ColumnExpr(home, attribute, inputsOf(expression), recipe);
  }

  List<ColumnExpr> inputsOf(Expression expression) {
    List<ColumnExpr> inputs = new ArrayList<>();
    for (Attribute reference : asJava(expression.references().toSeq())) {
      ColumnExpr input = scope.get(reference.exprId());
      if (input == null) {
        throw new IllegalStateException(reference + " is not an input of " + expression);
      }
      inputs.add(input);
    }
    return inputs;
  }
}
