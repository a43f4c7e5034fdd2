package dev.cortado.dataframe.internal.exec.fast;

import java.util.List;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.SparkPlan;

/**
 * How a fast path would answer a query. Making one runs nothing.
 *
 * @param physical the plan that listeners and the Spark UI see
 * @param rows runs it, or throws {@link NotEligible} to give up
 */
public record FastPlan(
    LogicalPlan optimized,
    SparkPlan physical,
    boolean runsJobs,
    Supplier<List<InternalRow>> rows) {}
