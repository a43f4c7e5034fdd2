package dev.cortado.dataframe.internal.exec.fast;

import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.Partition;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext$;
import org.apache.spark.TaskContextImpl;
import org.apache.spark.executor.TaskMetrics;
import org.apache.spark.memory.TaskMemoryManager;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import scala.Option;
import scala.collection.Iterator;
import scala.collection.immutable.Map$;

/** Computes an RDD's partitions, in order. */
final class LocalTasks {
  private static final String FACTORY_MODE = "spark.sql.codegen.factoryMode";

  /** Below every id that the scheduler or the block manager uses. */
  private static final AtomicLong IDS = new AtomicLong(-1_000_000);

  private LocalTasks() {}

  /** As an ordinary job, but interpreted. */
  static List<InternalRow> onExecutors(RDD<InternalRow> rows) {
    SparkContext context = rows.context();
    String before = context.getLocalProperty(FACTORY_MODE);
    context.setLocalProperty(FACTORY_MODE, "NO_CODEGEN");
    try {
      return rows.toJavaRDD().map(InternalRow::copy).collect();
    } finally {
      context.setLocalProperty(FACTORY_MODE, before);
    }
  }

  /** Past the scheduler, with what an executor would set up around a task. */
  static List<InternalRow> onThisThread(RDD<InternalRow> rows) {
    List<InternalRow> collected = new ArrayList<>();
    for (Partition partition : rows.partitions()) {
      compute(rows, partition, collected);
    }
    return collected;
  }

  private static void compute(RDD<InternalRow> rdd, Partition partition, List<InternalRow> into) {
    SparkEnv env = SparkEnv.get();
    long id = IDS.decrementAndGet();
    TaskMemoryManager memory = new TaskMemoryManager(env.memoryManager(), id);
    TaskContextImpl task = newContext(env, memory, id, partition.index(), rdd.getNumPartitions());
    env.blockManager().registerTask(id);
    TaskContext$.MODULE$.setTaskContext(task);
    try {
      for (Iterator<InternalRow> rows = rdd.iterator(partition, task); rows.hasNext(); ) {
        into.add(rows.next().copy());
      }
    } finally {
      try {
        task.markTaskCompleted(Option.empty());
      } finally {
        TaskContext$.MODULE$.unset();
        env.blockManager().releaseAllLocksForTask(id);
        memory.cleanUpAllAllocatedMemory();
      }
    }
  }

  /**
   * The constructor's last arguments differ between releases; its defaults are the same methods.
   */
  private static TaskContextImpl newContext(
      SparkEnv env, TaskMemoryManager memory, long id, int partition, int partitions) {
    try {
      Object cpus = TaskContextImpl.class.getMethod("$lessinit$greater$default$11").invoke(null);
      return (TaskContextImpl)
          TaskContextImpl.class.getConstructors()[0].newInstance(
              0,
              0,
              partition,
              id,
              0,
              partitions,
              memory,
              new Properties(),
              env.metricsSystem(),
              TaskMetrics.empty(),
              cpus,
              Map$.MODULE$.empty());
    } catch (ReflectiveOperationException | IllegalArgumentException e) {
      throw new NotEligible();
    }
  }
}
