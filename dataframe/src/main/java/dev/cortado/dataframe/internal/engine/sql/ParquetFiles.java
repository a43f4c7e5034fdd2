package dev.cortado.dataframe.internal.engine.sql;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.cortado.dataframe.internal.catalyst.Catalyst;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.hadoop.fs.FileStatus;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.SubqueryExpression;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.datasources.CatalogFileIndex;
import org.apache.spark.sql.execution.datasources.FileFormat;
import org.apache.spark.sql.execution.datasources.FileIndex;
import org.apache.spark.sql.execution.datasources.FileSourceStrategy;
import org.apache.spark.sql.execution.datasources.FileStatusWithMetadata;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.execution.datasources.PartitionDirectory;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;
import org.apache.spark.sql.execution.datasources.parquet.ParquetOptions;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2ScanRelation;
import org.apache.spark.sql.execution.datasources.v2.FileScan;
import org.apache.spark.sql.execution.datasources.v2.parquet.ParquetScan;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.StructType;

/**
 * The Parquet files that Spark would read for a scan.
 *
 * @param byName whether Spark reads them in the order of their names, and not largest first
 */
public record ParquetFiles(
    org.apache.spark.sql.SparkSession session,
    List<PartitionDirectory> folders,
    StructType partitionSchema,
    ParquetOptions options,
    boolean byName,
    boolean isDelta) {
  private static final String DELTA = "org.apache.spark.sql.delta.DeltaParquetFileFormat";

  /** The features of a Delta table with which its files still hold just its rows, by name. */
  private static final Set<String> PLAIN_DELTA =
      Set.of("timestampNtz", "v2Checkpoint", "vacuumProtocolCheck");

  /** Whether a leaf scans Parquet, which DuckDB may still be unable to read. Lists nothing. */
  public static boolean isScan(LogicalPlan leaf) {
    if (leaf instanceof DataSourceV2ScanRelation table) {
      return table.scan() instanceof FileRead read && read.files() instanceof ParquetScan;
    }
    return leaf instanceof LogicalRelation table
        && table.relation() instanceof HadoopFsRelation files
        && files.fileFormat() instanceof ParquetFileFormat;
  }

  /** The size of such a scan's files, whichever columns it reads. */
  public static double bytes(LogicalPlan scan) {
    FileIndex index = index(scan);
    // The catalog may know no size for a partitioned table.
    return (double)
        (index instanceof CatalogFileIndex table
                ? table.filterPartitions(Catalyst.seq(List.of()))
                : index)
            .sizeInBytes();
  }

  public static FileIndex index(LogicalPlan scan) {
    return scan instanceof DataSourceV2ScanRelation table
        ? ((FileRead) table.scan()).files().fileIndex()
        : ((HadoopFsRelation) ((LogicalRelation) scan).relation()).location();
  }

  static Optional<ParquetFiles> of(LogicalPlan leaf, List<Expression> filters) {
    if (!isScan(leaf)) {
      return Optional.empty();
    }
    if (leaf instanceof DataSourceV2ScanRelation table) {
      FileScan scan = ((FileRead) table.scan()).files();
      return Optional.of(
          new ParquetFiles(
              scan.sparkSession(),
              asJava(scan.fileIndex().listFiles(scan.partitionFilters(), scan.dataFilters())),
              scan.fileIndex().partitionSchema(),
              new ParquetOptions(scala.collection.immutable.Map$.MODULE$.empty(), SQLConf.get()),
              true,
              false));
    }
    HadoopFsRelation files = (HadoopFsRelation) ((LogicalRelation) leaf).relation();
    Unlisted.unless(files.bucketSpec().isEmpty(), "a bucketed table");
    Unlisted.unless(
        files.fileFormat().getClass() == ParquetFileFormat.class
            || isPlainDelta(files.fileFormat()),
        "a table with deletion vectors, column mapping or a format of its own");
    FileSourceScanExec scan = sparksScan(leaf, filters);
    return Optional.of(
        new ParquetFiles(
            files.sparkSession(),
            asJava(files.location().listFiles(scan.partitionFilters(), scan.dataFilters())),
            files.partitionSchema(),
            new ParquetOptions(files.options(), SQLConf.get()),
            false,
            isPlainDelta(files.fileFormat())));
  }

  /** It knows which filters choose among the files. */
  private static FileSourceScanExec sparksScan(LogicalPlan leaf, List<Expression> filters) {
    LogicalPlan filtered =
        filters.stream()
            .filter(test -> !SubqueryExpression.hasSubquery(test))
            .reduce(And::new)
            .<LogicalPlan>map(test -> new Filter(test, leaf))
            .orElse(leaf);
    return (FileSourceScanExec) FileSourceStrategy.apply(filtered).head().collectLeaves().head();
  }

  /** Delta is not on our class path. */
  private static boolean isPlainDelta(FileFormat format) {
    try {
      return format.getClass().getName().equals(DELTA)
          && property(property(format, "columnMappingMode"), "name").equals("none")
          && ((scala.collection.Set<?>)
                  property(property(format, "protocol"), "readerFeatureNames"))
              .forall(PLAIN_DELTA::contains);
    } catch (ReflectiveOperationException e) {
      return false;
    }
  }

  private static Object property(Object owner, String name) throws ReflectiveOperationException {
    return MethodUtils.invokeMethod(owner, name);
  }

  /**
   * Those that could be written again. Delta's never are, and its log may have other times for
   * them.
   */
  List<FileStatus> changeable() {
    return isDelta
        ? List.of()
        : folders.stream()
            .flatMap(folder -> asJava(folder.files()).stream())
            .map(FileStatusWithMetadata::fileStatus)
            .toList();
  }
}
