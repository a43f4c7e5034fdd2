package dev.cortado.dataframe.internal.catalyst;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.UserDefinedExpression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;

/**
 * Shortens long stacks of projections. Spark's planner takes time that grows with the square of a
 * stack's height, and merges two only if no expression would be repeated; this repeats small ones.
 */
final class Projections {
  private static final int MOST_NODES = 100;

  private Projections() {}

  /** One projection that does the work of {@code columns} over {@code below}, if it stays small. */
  static Optional<LogicalPlan> merge(List<NamedExpression> columns, Project below) {
    Map<ExprId, Alias> definitions = new HashMap<>();
    for (NamedExpression column : asJava(below.projectList())) {
      if (column instanceof Alias alias) {
        if (!alias.deterministic()
            || Catalyst.contains(alias, UserDefinedExpression.class::isInstance)) {
          return Optional.empty();
        }
        definitions.put(alias.exprId(), alias);
      }
    }
    List<NamedExpression> merged = new ArrayList<>();
    for (NamedExpression column : columns) {
      if (column instanceof Alias alias) {
        Expression inlined = Catalyst.rewrite(alias.child(), node -> inline(node, definitions));
        if (size(inlined) > MOST_NODES) {
          return Optional.empty();
        }
        merged.add(Catalyst.alias(inlined, alias.toAttribute()));
      } else {
        Alias definition = definitions.get(column.exprId());
        merged.add(definition == null ? column : definition);
      }
    }
    return Optional.of(Catalyst.project(merged, below.child()));
  }

  private static Expression inline(Expression node, Map<ExprId, Alias> definitions) {
    Alias definition = node instanceof Attribute named ? definitions.get(named.exprId()) : null;
    return definition == null ? node : definition.child();
  }

  private static int size(Expression expression) {
    return 1 + Catalyst.children(expression).stream().mapToInt(Projections::size).sum();
  }
}
