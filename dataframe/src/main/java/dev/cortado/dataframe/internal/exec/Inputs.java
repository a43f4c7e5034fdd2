package dev.cortado.dataframe.internal.exec;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.CTERelationRef;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.GlobalLimit;
import org.apache.spark.sql.catalyst.plans.logical.LocalLimit;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.SubqueryAlias;
import org.apache.spark.sql.catalyst.plans.logical.View;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;

/** How much an analysed plan reads, judged without running or optimising it. */
final class Inputs {
  /** A file's size says little about its rows once they are unpacked. */
  private static final int FILE_PACKING = 4;

  /**
   * Compiling a query costs as much for each column as interpreting some tens of thousands of its
   * values. So a wide table counts as if it had this many columns, but for the bound below.
   */
  private static final double USUAL_COLUMNS = 6;

  private static final double LEAST_SHARE = 1.0 / 12;

  /** The most values that the small-data path looks through for a large input's first rows. */
  static final int MOST_GLIMPSED = 200_000;

  private Inputs() {}

  /** The size of all of a plan's inputs, weighted by what they cost to go through. */
  static double bytes(LogicalPlan node) {
    if (node instanceof CTERelationRef) {
      return 0; // Its definition is elsewhere in the plan.
    }
    double bytes =
        node.children().isEmpty() ? node.stats().sizeInBytes().doubleValue() * weight(node) : 0;
    for (LogicalPlan input : asJava(node.children())) {
      bytes += bytes(input);
    }
    for (LogicalPlan input : asJava(node.subqueries())) {
      bytes += bytes(input);
    }
    return bytes;
  }

  private static double weight(LogicalPlan leaf) {
    if (leaf instanceof LogicalRelation table && table.relation() instanceof HadoopFsRelation) {
      return FILE_PACKING;
    }
    return Math.max(LEAST_SHARE, Math.min(1, USUAL_COLUMNS / leaf.output().size()));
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
    return plan.maxRows().exists(rows -> (Long) rows * plan.output().size() <= MOST_GLIMPSED)
        && (!filters || node instanceof DataSourceV2Relation);
  }

  /** Whether an aggregate or a limit stands between the plan's inputs and its result. */
  static boolean isReduced(LogicalPlan plan) {
    return plan instanceof Aggregate
        || plan instanceof GlobalLimit
        || (plan.children().size() == 1 && isReduced(plan.children().head()));
  }

  private static boolean passesRows(LogicalPlan node) {
    return node instanceof Project
        || node instanceof Filter
        || node instanceof SubqueryAlias
        || node instanceof View;
  }
}
