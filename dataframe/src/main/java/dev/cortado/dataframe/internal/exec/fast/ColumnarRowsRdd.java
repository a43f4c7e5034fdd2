package dev.cortado.dataframe.internal.exec.fast;

import static scala.jdk.javaapi.CollectionConverters.asScala;

import org.apache.spark.Partition;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/**
 * The rows of a columnar scan. Spark's way there maps the batches with a closure, and reads that
 * closure's class file to clean it, in every query.
 */
@SuppressWarnings({"unchecked", "rawtypes"}) // As Scala's signatures look from Java.
final class ColumnarRowsRdd extends RDD<InternalRow> {
  /** Spark declares the batches as rows. */
  private final RDD<?> batches;

  ColumnarRowsRdd(RDD<InternalRow> batches) {
    super(batches, batches.elementClassTag());
    this.batches = batches;
  }

  @Override
  public Partition[] getPartitions() {
    return batches.partitions();
  }

  @Override
  public scala.collection.Iterator<InternalRow> compute(Partition partition, TaskContext context) {
    return batches
        .iterator(partition, context)
        .flatMap(batch -> asScala(((ColumnarBatch) batch).rowIterator()));
  }
}
