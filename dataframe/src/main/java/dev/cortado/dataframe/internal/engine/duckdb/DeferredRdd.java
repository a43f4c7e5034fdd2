package dev.cortado.dataframe.internal.engine.duckdb;

import dev.cortado.dataframe.internal.catalyst.Catalyst;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.spark.Dependency;
import org.apache.spark.NarrowDependency;
import org.apache.spark.Partition;
import org.apache.spark.SparkContext;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import scala.collection.immutable.Seq;
import scala.reflect.ClassTag;

/**
 * Rows that are first made when a job is submitted, on its caller's thread. MLlib asks for an RDD
 * of all of a Dataset's columns just to log how many partitions it has.
 */
public final class DeferredRdd extends RDD<InternalRow> {
  private record Part(int index) implements Partition {}

  private final transient Supplier<RDD<InternalRow>> maker;
  private final int count;

  public DeferredRdd(SparkContext context, Supplier<RDD<InternalRow>> maker) {
    super(context, Catalyst.<Dependency<?>>seq(List.of()), ClassTag.apply(InternalRow.class));
    this.maker = maker;
    this.count = context.defaultParallelism();
  }

  @Override
  public Partition[] getPartitions() {
    return IntStream.range(0, count).mapToObj(Part::new).toArray(Partition[]::new);
  }

  @Override
  public Seq<Dependency<?>> getDependencies() {
    return Catalyst.seq(List.of(new Runs(maker.get(), count)));
  }

  @Override
  public scala.collection.Iterator<InternalRow> compute(Partition partition, TaskContext task) {
    Runs runs = (Runs) dependencies().head();
    return runs.getParents(partition.index())
        .iterator()
        .flatMap(index -> runs.rdd().iterator(runs.parts[(Integer) index], task));
  }

  /** Each partition is a run of the parent's, so the rows keep their order. */
  private static final class Runs extends NarrowDependency<InternalRow> {
    private final Partition[] parts;
    private final int count;

    Runs(RDD<InternalRow> parent, int count) {
      super(parent);
      this.parts = parent.partitions();
      this.count = count;
    }

    @Override
    public Seq<Object> getParents(int index) {
      return Catalyst.seq(
          IntStream.range(parts.length * index / count, parts.length * (index + 1) / count)
              .<Object>mapToObj(i -> i)
              .toList());
    }
  }
}
