package dev.cortado.dataframe.scan;

import static scala.jdk.javaapi.CollectionConverters.asScala;

import java.util.Arrays;
import java.util.List;
import org.apache.spark.Dependency;
import org.apache.spark.Partition;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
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
    return new Partition[] {new Part(input.queryExecution().executedPlan().executeTail(count))};
  }

  @Override
  public Iterator<InternalRow> compute(Partition partition, TaskContext context) {
    return asScala(Arrays.asList(((Part) partition).rows).iterator());
  }
}
