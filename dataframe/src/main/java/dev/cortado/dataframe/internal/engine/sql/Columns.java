package dev.cortado.dataframe.internal.engine.sql;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.cortado.dataframe.internal.catalyst.Catalyst;
import dev.cortado.dataframe.internal.catalyst.Expressions;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.Union;
import scala.collection.immutable.Seq;

/** What the printer must know of a plan's columns before it reaches them. */
final class Columns {
  private final Set<ExprId> used = new HashSet<>();
  private final Set<ExprId> ordinals = new HashSet<>();

  Columns(LogicalPlan root) {
    use(root.output());
    visit(root);
  }

  /** Those of a leaf's columns that are read. The others may have any type. */
  List<Attribute> used(LogicalPlan node) {
    return asJava(node.output()).stream().filter(column -> used.contains(column.exprId())).toList();
  }

  /** Whether this comes from a frame's ordinal. A frame orders by one only to leave no ties. */
  boolean hasOrdinal(Expression expression) {
    return Catalyst.contains(
        expression,
        part ->
            Catalyst.isOrdinal(part)
                || (part instanceof Attribute column
                    && (ordinals.contains(column.exprId()) || Expressions.isOrdinal(column))));
  }

  private void visit(LogicalPlan node) {
    for (LogicalPlan child : asJava(node.children())) {
      visit(child);
      if (node instanceof Union) {
        use(child.output());
      }
    }
    for (LogicalPlan subquery : asJava(node.subqueries())) {
      visit(subquery);
      use(subquery.output());
    }
    if (node.children().nonEmpty()) {
      asJava(node.references().iterator()).forEachRemaining(column -> used.add(column.exprId()));
    }
    if (node instanceof Project project) {
      for (NamedExpression column : asJava(project.projectList())) {
        if (column instanceof Alias alias
            && alias.child().children().isEmpty()
            && hasOrdinal(alias.child())) {
          ordinals.add(alias.exprId());
        }
      }
    }
  }

  private void use(Seq<Attribute> columns) {
    asJava(columns).forEach(column -> used.add(column.exprId()));
  }
}
