package dev.cortado.dataframe.engine;

import static scala.jdk.javaapi.CollectionConverters.asJava;
import static scala.jdk.javaapi.CollectionConverters.asScala;

import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.CTERelationRef;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.GlobalLimit;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.LocalLimit;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.Sort;
import org.apache.spark.sql.catalyst.plans.logical.SubqueryAlias;
import org.apache.spark.sql.catalyst.plans.logical.View;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;

/** How much an analysed plan reads, judged without running or optimising it. */
final class Inputs {
  /** A file's size says little about its rows once they are unpacked. */
  private static final int FILE_PACKING = 4;

  /** Handling a row at all costs about as much as this many of its values. */
  private static final int LEAST_COLUMNS = 6;

  /** The most values that the small-data path looks through for a large input's first rows. */
  static final int MOST_GLIMPSED = 200_000;

  private Inputs() {}

  /** The bytes that it takes to compute these columns of the plan. */
  static double bytes(LogicalPlan node, AttributeSet wanted) {
    if (node instanceof CTERelationRef) {
      return 0; // Its definition is elsewhere in the plan.
    }
    double bytes =
        node.children().isEmpty()
            ? node.stats().sizeInBytes().doubleValue() * share(node, wanted)
            : 0;
    for (LogicalPlan input : asJava(node.children())) {
      bytes += bytes(input, used(node, input, wanted));
    }
    for (LogicalPlan input : asJava(node.subqueries())) {
      bytes += bytes(input, input.outputSet());
    }
    return bytes;
  }

  private static double share(LogicalPlan leaf, AttributeSet wanted) {
    if (leaf instanceof DataSourceV2Relation) {
      int read = Math.max(LEAST_COLUMNS, leaf.outputSet().intersect(wanted).size());
      return Math.min(1, (double) read / leaf.output().size());
    }
    return leaf instanceof LogicalRelation table && table.relation() instanceof HadoopFsRelation
        ? FILE_PACKING
        : 1;
  }

  private static AttributeSet used(LogicalPlan node, LogicalPlan input, AttributeSet wanted) {
    if (node instanceof Project project) {
      return AttributeSet.fromAttributeSets(
          asScala(
              asJava(project.projectList()).stream()
                  .filter(wanted::contains)
                  .map(column -> ((Expression) column).references())
                  .toList()));
    }
    boolean needsOnlyWhatItNames =
        node instanceof Aggregate
            || node instanceof Filter
            || node instanceof Join
            || node instanceof Sort
            || node instanceof org.apache.spark.sql.catalyst.plans.logical.Window
            || node instanceof SubqueryAlias
            || node instanceof View
            || node instanceof GlobalLimit
            || node instanceof LocalLimit;
    return needsOnlyWhatItNames ? node.references().$plus$plus(wanted) : input.outputSet();
  }

  /** Whether the plan only filters and projects one input. */
  static boolean isRowByRow(LogicalPlan plan) {
    return plan.children().isEmpty() || (passesRows(plan) && isRowByRow(plan.children().head()));
  }

  /** Whether the plan is the first few rows of a row-by-row plan, which may lie near its start. */
  static boolean isGlimpse(LogicalPlan plan) {
    LogicalPlan node = plan;
    boolean filters = false;
    for (; !node.children().isEmpty(); node = node.children().head()) {
      filters |= node instanceof Filter;
      if (!(passesRows(node) || node instanceof GlobalLimit || node instanceof LocalLimit)) {
        return false;
      }
    }
    // Spark's own text readers filter as they parse, where nothing counts the rows that they drop.
    return plan instanceof GlobalLimit
        && plan.maxRows().exists(rows -> (Long) rows * plan.output().size() <= MOST_GLIMPSED)
        && (!filters || node instanceof DataSourceV2Relation);
  }

  private static boolean passesRows(LogicalPlan node) {
    return node instanceof Project
        || node instanceof Filter
        || node instanceof SubqueryAlias
        || node instanceof View;
  }
}
