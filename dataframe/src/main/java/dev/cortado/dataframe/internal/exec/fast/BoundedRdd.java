package dev.cortado.dataframe.internal.exec.fast;

import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.stream.IntStream;
import org.apache.spark.Dependency;
import org.apache.spark.NarrowDependency;
import org.apache.spark.OneToOneDependency;
import org.apache.spark.Partition;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;

/**
 * Passes rows on in order, if asked all in one partition. Too many of them, or an interrupt, ends
 * the small-data path.
 */
@SuppressWarnings({"unchecked", "rawtypes"}) // As Scala's signatures look from Java.
final class BoundedRdd extends RDD<InternalRow> {
  private record Slice(int index, List<Partition> sources) implements Partition {}

  private static final class OnAll extends NarrowDependency<InternalRow> {
    OnAll(RDD<InternalRow> source) {
      super(source);
    }

    @Override
    public Seq<Object> getParents(int partition) {
      List<Object> all =
          IntStream.range(0, rdd().getNumPartitions()).<Object>mapToObj(i -> i).toList();
      return CollectionConverters.asScala(all).toList();
    }
  }

  private final RDD<InternalRow> source;
  private final boolean gathers;
  private final int most;
  private int passed;

  BoundedRdd(RDD<InternalRow> source, boolean gathers, int most) {
    super(
        source.context(),
        CollectionConverters.asScala(
                List.<Dependency<?>>of(
                    gathers ? new OnAll(source) : new OneToOneDependency<>(source)))
            .toList(),
        source.elementClassTag());
    this.source = source;
    this.gathers = gathers;
    this.most = most;
  }

  @Override
  public Partition[] getPartitions() {
    Partition[] sources = source.partitions();
    return gathers ? new Partition[] {new Slice(0, Arrays.asList(sources))} : sources;
  }

  @Override
  public scala.collection.Iterator<InternalRow> compute(Partition partition, TaskContext context) {
    Iterator<Partition> sources =
        (gathers ? ((Slice) partition).sources() : List.of(partition)).iterator();
    return CollectionConverters.asScala(
        new Iterator<InternalRow>() {
          private scala.collection.Iterator<InternalRow> rows =
              CollectionConverters.asScala(Collections.<InternalRow>emptyIterator());

          @Override
          public boolean hasNext() {
            while (!rows.hasNext()) {
              if (!sources.hasNext()) {
                return false;
              }
              rows = source.iterator(sources.next(), context);
            }
            return true;
          }

          @Override
          public InternalRow next() {
            if (++passed > most || Thread.currentThread().isInterrupted()) {
              throw new NotEligible();
            }
            if (!hasNext()) {
              throw new NoSuchElementException();
            }
            return rows.next();
          }
        });
  }
}
