package dev.cortado.dataframe.internal.comet;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.cortado.dataframe.internal.catalyst.Catalyst;
import dev.cortado.dataframe.internal.catalyst.InputSize;
import dev.cortado.dataframe.internal.store.StoredScan;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.connector.read.Statistics;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.FilterExec;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;
import org.apache.spark.sql.execution.datasources.v2.BatchScanExec;
import org.apache.spark.sql.execution.datasources.v2.parquet.ParquetScan;
import org.apache.spark.sql.execution.exchange.Exchange;
import org.apache.spark.sql.execution.joins.BaseJoinExec;
import org.apache.spark.sql.types.StructField;
import scala.Option;
import scala.collection.immutable.Map$;

/**
 * The leaves that Comet gains on: Parquet files, which it reads itself, and the frames' other
 * scans, whose columns it converts.
 */
final class NativeScans {
  private NativeScans() {}

  /** About what such a leaf unpacks to, weighted by the gain; 0 for any other node. */
  static double bytes(SparkPlan node) {
    if (node instanceof FileSourceScanExec scan && isParquet(scan.relation())) {
      return (double) scan.relation().sizeInBytes() * InputSize.FILE_PACKING;
    }
    if (node instanceof BatchScanExec batch && batch.scan() instanceof FileRead read) {
      return (double) read.files().fileIndex().sizeInBytes() * InputSize.FILE_PACKING;
    }
    if (node instanceof BatchScanExec batch && batch.scan() instanceof StoredScan kept) {
      // Kept rows gain less, since Spark reads them quickly and Comet needs a copy.
      Statistics size = kept.estimateStatistics();
      return Math.max(
          (double) size.numRows().orElse(0) * 4, (double) size.sizeInBytes().orElse(0) / 4);
    }
    return 0;
  }

  /** Whether Comet would take over this scan, and might read something else than Spark. */
  static boolean misreads(SparkPlan node) {
    return node instanceof FileSourceScanExec scan
        && isParquet(scan.relation())
        && !PlainParquet.holds(scan.relation(), scan.requiredSchema());
  }

  /** Whether it would, and could then mix the row groups of several files otherwise than Spark. */
  static boolean reorders(SparkPlan node) {
    return node instanceof FileSourceScanExec scan
        && isParquet(scan.relation())
        && scan.relation().inputFiles().length > 1;
  }

  /** The plan with each frame's Parquet scan in the one form that Comet reads, if it may. */
  static SparkPlan prepare(SparkPlan plan) {
    return prepare(plan, true);
  }

  private static SparkPlan prepare(SparkPlan node, boolean ordered) {
    if (node instanceof BatchScanExec batch
        && batch.scan() instanceof FileRead read
        && read.files() instanceof ParquetScan files) {
      FileSourceScanExec scan = asSparksOwn(batch, files);
      // That form takes the largest file first.
      if (misreads(scan) || (ordered && files.fileIndex().allFiles().size() > 1)) {
        return node;
      }
      read.planInputPartitions(); // Fails if a file has changed.
      if (scan.output().equals(batch.output())) {
        return scan;
      }
      SparkPlan used = new ProjectExec(Catalyst.seq(List.copyOf(asJava(batch.output()))), scan);
      used.copyTagsFrom(batch);
      return used;
    }
    // Of a plan that Comet takes, no aggregate minds the order of its rows.
    boolean orderedBelow =
        NativePlans.computes(node, Catalyst::isOrdinal)
            || (!(node instanceof BaseAggregateExec) && (ordered || !passesRowsOn(node)));
    return node.mapChildren(child -> prepare(child, orderedBelow));
  }

  private static boolean passesRowsOn(SparkPlan node) {
    return node instanceof ProjectExec
        || node instanceof FilterExec
        || node instanceof BaseJoinExec
        || node instanceof SortExec
        || node instanceof Exchange;
  }

  private static boolean isParquet(HadoopFsRelation files) {
    return files.fileFormat().getClass() == ParquetFileFormat.class;
  }

  private static FileSourceScanExec asSparksOwn(BatchScanExec batch, ParquetScan files) {
    HadoopFsRelation relation =
        new HadoopFsRelation(
            files.fileIndex(),
            files.fileIndex().partitionSchema(),
            files.dataSchema(),
            Option.empty(),
            new ParquetFileFormat(),
            Map$.MODULE$.empty(),
            files.sparkSession());
    // That form gives the column of every level of folders, used or not.
    List<Attribute> all = List.copyOf(asJava(batch.output()));
    List<Attribute> output = new ArrayList<>(all.subList(0, files.readDataSchema().size()));
    for (StructField level : relation.partitionSchema().fields()) {
      output.add(
          all.stream()
              .skip(files.readDataSchema().size())
              .filter(used -> used.name().equals(level.name()))
              .findFirst()
              .orElseGet(
                  () -> Catalyst.attribute(level.name(), level.dataType(), level.metadata())));
    }
    FileSourceScanExec scan =
        new FileSourceScanExec(
            relation,
            Option.empty(),
            Catalyst.seq(output),
            files.readDataSchema(),
            files.partitionFilters(),
            Option.empty(),
            Option.empty(),
            files.dataFilters(),
            Option.empty(),
            false);
    scan.copyTagsFrom(batch);
    return scan;
  }
}
