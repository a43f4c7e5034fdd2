package dev.cortado.dataframe.internal.exec.fast;

import dev.cortado.dataframe.internal.base.FastPath;
import dev.cortado.dataframe.internal.catalyst.RowOrder;
import java.util.Optional;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.GlobalLimit;
import org.apache.spark.sql.catalyst.plans.logical.LocalLimit;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;

/**
 * Reads the first rows of a large scan, filter or projection on the calling thread, with no job.
 */
public final class LocalLimitScan {
  /** The most values that it looks through. */
  static final int MOST_VALUES = 200_000;

  private LocalLimitScan() {}

  public static Optional<FastPlan> plan(QueryExecution query) {
    SparkSession session = query.sparkSession();
    return FastPath.LOCAL_LIMIT_SCAN.isOn(session)
            && session.sparkContext().isLocal()
            && takesFirstRows(query.analyzed())
        ? Optional.of(new SmallData(session).plan(query, true))
        : Optional.empty();
  }

  private static boolean takesFirstRows(LogicalPlan plan) {
    LogicalPlan node = plan;
    boolean filters = false;
    for (; !node.children().isEmpty(); node = node.children().head()) {
      filters |= node instanceof Filter;
      if (!(RowOrder.passesRows(node)
          || node instanceof GlobalLimit
          || node instanceof LocalLimit)) {
        return false;
      }
    }
    // Spark's own text readers filter as they parse, where nothing counts the rows that they drop.
    return plan.maxRows().exists(rows -> (Long) rows * plan.output().size() <= MOST_VALUES)
        && (!filters || node instanceof DataSourceV2Relation);
  }
}
