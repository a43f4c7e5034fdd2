package dev.cortado.dataframe.internal.catalyst.prefix;

import static scala.jdk.javaapi.CollectionConverters.asScala;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.Dependency;
import org.apache.spark.Partition;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.classic.SparkSession;
import scala.collection.Iterator;
import scala.reflect.ClassTag;

/**
 * A Dataset's last rows, found by reading only its last partitions. Spark can do that just as the
 * final step of a query, so it is done when Spark first asks for this RDD's partitions.
 */
public final class LastRows extends RDD<InternalRow> {
  private static final long serialVersionUID = 1L;

  private final transient Dataset<Row> input;
  private final int count;

  private static final class Part implements Partition {
    private static final long serialVersionUID = 1L;

    private final InternalRow[] rows;

    Part(InternalRow[] rows) {
      this.rows = rows;
    }

    @Override
    public int index() {
      return 0;
    }
  }

  private LastRows(Dataset<Row> input, int count) {
    super(
        input.sparkSession().sparkContext(),
        asScala(List.<Dependency<?>>of()).toList(),
        ClassTag.apply(InternalRow.class));
    this.input = input;
    this.count = count;
  }

  /** The last {@code count} rows, in order. Nothing runs until the Dataset does. */
  public static Dataset<Row> of(Dataset<Row> input, int count) {
    return ((SparkSession) input.sparkSession())
        .internalCreateDataFrame(new LastRows(input, count), input.schema(), false);
  }

  @Override
  public Partition[] getPartitions() {
    JavaRDD<InternalRow> all = input.queryExecution().toRdd().toJavaRDD();

    List<InternalRow> found = new ArrayList<>();
    for (int end = all.getNumPartitions(), width = 1; end > 0 && found.size() < count; width *= 4) {
      int wanted = count - found.size();
      int[] partitions = IntStream.range(Math.max(0, end - width), end).toArray();
      List<InternalRow>[] ends =
          all.mapPartitions(rows -> last(rows, wanted)).collectPartitions(partitions);
      for (int p = ends.length - 1; p >= 0; p--) {
        found.addAll(0, ends[p]);
      }
      end = partitions[0];
    }
    List<InternalRow> last = found.subList(Math.max(0, found.size() - count), found.size());
    return new Partition[] {new Part(last.toArray(InternalRow[]::new))};
  }

  /** Spark's own tail makes a new copy of each row, and of its window of rows. */
  private static java.util.Iterator<InternalRow> last(
      java.util.Iterator<InternalRow> rows, int count) {
    List<UnsafeRow> ring = new ArrayList<>();

    int oldest = 0;
    while (rows.hasNext()) {
      UnsafeRow row = (UnsafeRow) rows.next();
      if (ring.size() < count) {
        ring.add(row.copy());
      } else {
        ring.get(oldest).copyFrom(row);
        oldest = oldest + 1 == count ? 0 : oldest + 1;
      }
    }
    Collections.rotate(ring, -oldest);
    return List.<InternalRow>copyOf(ring).iterator();
  }

  @Override
  public Iterator<InternalRow> compute(Partition partition, TaskContext context) {
    return asScala(Arrays.asList(((Part) partition).rows).iterator());
  }
}
