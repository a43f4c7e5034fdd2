package dev.cortado.dataframe.internal.catalyst;

import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.InMemoryFileIndex;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.internal.SQLConf;

/**
 * Spark reads the largest splits of files first, and sizes splits by the files that a query's
 * filters leave. So a filter could change the order of the rows, unless that size is fixed.
 */
final class FileSplits {
  private FileSplits() {}

  /** An equal plan, so Spark's cache still serves it, and {@code mapChildren} would not keep it. */
  @SuppressWarnings("unchecked") // As Scala's signatures look from Java.
  static LogicalPlan fixed(LogicalPlan node) {
    if (node instanceof LogicalRelation table
        && table.relation() instanceof HadoopFsRelation files
        && mayBePruned(files)) {
      return table.copy(fixed(files), table.output(), table.catalogTable(), false, table.stream());
    }
    if (node.children().isEmpty() || !node.exists(LogicalRelation.class::isInstance)) {
      return node;
    }
    LogicalPlan copy =
        node.withNewChildrenInternal(node.children().map(FileSplits::fixed).toIndexedSeq());
    copy.copyTagsFrom(node);
    return copy;
  }

  private static boolean mayBePruned(HadoopFsRelation files) {
    return (files.partitionSchema().nonEmpty() || !(files.location() instanceof InMemoryFileIndex))
        && files.sizeInBytes() > files.sparkSession().sessionState().conf().filesOpenCostInBytes();
  }

  private static HadoopFsRelation fixed(HadoopFsRelation files) {
    SparkSession own = ((SparkSession) files.sparkSession()).cloneSession();
    SQLConf conf = own.sessionState().conf();
    long share = files.sizeInBytes() / own.sparkContext().defaultParallelism();
    long split =
        Math.min(conf.filesMaxPartitionBytes(), Math.max(conf.filesOpenCostInBytes(), share));
    own.conf().set("spark.sql.files.maxPartitionBytes", split);
    own.conf().set("spark.sql.files.minPartitionNum", 1);
    return files.copy(
        files.location(),
        files.partitionSchema(),
        files.dataSchema(),
        files.bucketSpec(),
        files.fileFormat(),
        files.options(),
        own);
  }
}
