package dev.cortado.dataframe.internal.comet;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.cortado.dataframe.internal.catalyst.InputSize;
import java.util.Arrays;
import java.util.LongSummaryStatistics;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.adaptive.ShuffleQueryStageExec;
import org.apache.spark.sql.internal.SQLConf;

/**
 * Tells which sorts might spill. Comet's can run out of memory as it merges what it has spilled.
 */
final class SortMemory {
  /** A sort holds its rows, their keys in a comparable form, and a sorted copy. */
  private static final int COPIES = 3;

  private SortMemory() {}

  static boolean maySpill(SparkPlan node) {
    if (!(node instanceof SortExec sort)) {
      return false;
    }
    SparkContext context = node.sparkContext();
    int tasks =
        context.isLocal()
            ? context.defaultParallelism()
            : context
                .conf()
                .getInt("spark.executor.cores", Runtime.getRuntime().availableProcessors());
    long pool = context.conf().getSizeAsBytes("spark.memory.offHeap.size", "0");
    return bytesOfATask(sort.child()) * COPIES * tasks > (double) pool;
  }

  /** All that it reads, until a shuffle has run and shows how it is spread. */
  private static double bytesOfATask(SparkPlan node) {
    if (node instanceof ShuffleQueryStageExec stage
        && stage.isMaterialized()
        && stage.mapStats().isDefined()) {
      LongSummaryStatistics packed =
          Arrays.stream(stage.mapStats().get().bytesByPartitionId()).summaryStatistics();
      long merged = (Long) SQLConf.get().getConf(SQLConf.ADVISORY_PARTITION_SIZE_IN_BYTES());
      double share =
          (double) Math.max(packed.getMax(), merged) / (double) Math.max(1, packed.getSum());
      return stage.getRuntimeStatistics().sizeInBytes().doubleValue() * Math.min(1, share);
    }
    if (node instanceof FileSourceScanExec scan) {
      double used = (double) scan.output().size() / Math.max(1, scan.relation().schema().size());
      double split = (double) SQLConf.get().filesMaxPartitionBytes() * InputSize.FILE_PACKING;
      return Math.min(NativeScans.bytes(node), split) * used;
    }
    return node.children().isEmpty()
        ? NativePlans.nodes(node).stream().mapToDouble(NativeScans::bytes).sum()
        : asJava(node.children()).stream().mapToDouble(SortMemory::bytesOfATask).sum();
  }
}
