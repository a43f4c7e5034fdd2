package dev.cortado.dataframe.internal.exec;

import dev.cortado.dataframe.internal.comet.NativeChoice;
import dev.cortado.dataframe.internal.comet.NativePlans;
import dev.cortado.dataframe.internal.exec.fast.Eligibility;
import java.util.function.Function;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.SparkThrowable;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.QueryExecution;

/**
 * Gives Spark the last word on a query that fails natively. Comet fails on text that is not UTF-8,
 * on rows past a limit that Spark would never compute, and when it cannot spill.
 */
final class NativeRetry {
  private NativeRetry() {}

  static <T> T run(QueryExecution execution, Function<QueryExecution, T> action) {
    try {
      return SqlExecution.run(execution, () -> action.apply(execution));
    } catch (Exception e) { // Scala throws checked exceptions without declaring them.
      // If it was the planning that failed, asking for the plan fails alike.
      if (wasStopped(e)
          || !NativePlans.isNative(execution.executedPlan())
          || execution.optimizedPlan().exists(Eligibility::hasUserCode)) {
        throw e;
      }
    }
    SparkSession plain = execution.sparkSession().cloneSession();
    plain.conf().set(NativeChoice.ENABLED, false);
    return run(new Query(plain, execution.analyzed()).execution(), action);
  }

  private static boolean wasStopped(Exception failure) {
    return Thread.currentThread().isInterrupted()
        || ExceptionUtils.stream(failure)
            .anyMatch(
                cause ->
                    cause instanceof InterruptedException
                        || (cause instanceof SparkThrowable known
                            && "SPARK_JOB_CANCELLED".equals(known.getCondition())));
  }
}
