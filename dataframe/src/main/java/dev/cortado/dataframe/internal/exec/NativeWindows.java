package dev.cortado.dataframe.internal.exec;

import dev.cortado.dataframe.internal.catalyst.Catalyst;
import dev.cortado.dataframe.internal.catalyst.Planner;
import dev.cortado.dataframe.internal.catalyst.QueryStage;
import dev.cortado.dataframe.internal.catalyst.StageRdd;
import dev.cortado.dataframe.internal.engine.NativeChoice;
import dev.cortado.dataframe.internal.model.LogicalFrame;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.window.WindowExec;

/**
 * Chooses between prefix scans and windows over a whole frame. Spark runs such a window on one
 * core, which the scans avoid. DuckDB does not, and then also runs what is above it.
 */
final class NativeWindows {
  private NativeWindows() {}

  /** The plan of a frame that is to be collected. Runs nothing. */
  static LogicalPlan plan(Planner planner, LogicalFrame frame) {
    SparkSession session = Catalyst.session(frame);
    LogicalPlan withScans = planner.plan(frame, Planner.Use.RESULT);
    if (!withScans.exists(NativeWindows::isScan) || NativeChoice.obstacle(session).isPresent()) {
      return withScans;
    }
    LogicalPlan withWindows = planner.withoutScans().plan(frame, Planner.Use.RESULT);
    if (withWindows.exists(node -> StageRdd.stageOf(node) != null)) {
      return withScans;
    }
    SparkPlan planned = new Query(session, withWindows).execution().sparkPlan();
    return planned.exists(WindowExec.class::isInstance) ? withScans : withWindows;
  }

  private static boolean isScan(LogicalPlan node) {
    QueryStage stage = StageRdd.stageOf(node);
    return stage != null && stage.work() instanceof QueryStage.Scan;
  }
}
