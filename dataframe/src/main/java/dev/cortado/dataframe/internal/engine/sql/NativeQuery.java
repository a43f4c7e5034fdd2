package dev.cortado.dataframe.internal.engine.sql;

import java.util.List;
import org.apache.hadoop.fs.FileStatus;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.jspecify.annotations.Nullable;

/**
 * A part of a plan, as DuckDB is to run it.
 *
 * @param inputs the tables that must be loaded first
 * @param calls the expressions for which it calls Spark's code
 * @param files the Parquet files that it reads, as they were when Spark listed them
 */
public record NativeQuery(
    String sql, List<Input> inputs, List<SparkCall> calls, List<FileStatus> files) {
  /**
   * A leaf that Spark reads for DuckDB. The query finds it as a view whose columns are named {@code
   * f0}, {@code f1} and so on, and whose {@link #ORDINAL} grows along the rows.
   *
   * @param owner if the rows never change, an object that lives as long as they do
   * @param keys for each column, what tells it from the owner's others
   */
  public record Input(
      String view,
      LogicalPlan leaf,
      List<Attribute> columns,
      @Nullable Object owner,
      List<String> keys) {
    public static final String ORDINAL = "place";
  }
}
