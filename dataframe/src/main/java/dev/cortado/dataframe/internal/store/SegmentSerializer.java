package dev.cortado.dataframe.internal.store;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import java.io.Serializable;
import java.util.List;
import org.apache.commons.collections4.IteratorUtils;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.columnar.CachedBatch;
import org.apache.spark.sql.columnar.CachedBatchSerializer;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.apache.spark.storage.StorageLevel;
import scala.Function2;
import scala.collection.immutable.Seq;

/**
 * Has Spark's cache hold {@link SegmentBatch}es. Spark's own format tries each of its compressions
 * on each value, and is read a row at a time once a table has text or times.
 */
public final class SegmentSerializer implements CachedBatchSerializer {
  @Override
  public boolean supportsColumnarInput(Seq<Attribute> schema) {
    return false;
  }

  @Override
  public boolean supportsColumnarOutput(StructType schema) {
    return true;
  }

  @Override
  public RDD<CachedBatch> convertInternalRowToCachedBatch(
      RDD<InternalRow> input, Seq<Attribute> schema, StorageLevel level, SQLConf conf) {
    DataType[] types = types(schema);
    return input
        .toJavaRDD()
        .mapPartitions(rows -> SegmentBatch.pack(rows, types, Long.MAX_VALUE))
        .map(batch -> (CachedBatch) batch)
        .rdd();
  }

  @Override
  public RDD<CachedBatch> convertColumnarBatchToCachedBatch(
      RDD<ColumnarBatch> input, Seq<Attribute> schema, StorageLevel level, SQLConf conf) {
    throw new UnsupportedOperationException("A cache is filled from rows");
  }

  /** No batch is passed over: a value costs nothing until it is asked for. */
  @Override
  public Function2<
          Object, scala.collection.Iterator<CachedBatch>, scala.collection.Iterator<CachedBatch>>
      buildFilter(Seq<Expression> predicates, Seq<Attribute> all) {
    return new KeepAll();
  }

  @Override
  public RDD<ColumnarBatch> convertCachedBatchToColumnarBatch(
      RDD<CachedBatch> input, Seq<Attribute> all, Seq<Attribute> used, SQLConf conf) {
    List<ExprId> ids = asJava(all).stream().map(Attribute::exprId).toList();
    int[] columns = asJava(used).stream().mapToInt(each -> ids.indexOf(each.exprId())).toArray();
    DataType[] types = types(used);
    return input.toJavaRDD().map(batch -> ((SegmentBatch) batch).read(columns, types)).rdd();
  }

  @Override
  public RDD<InternalRow> convertCachedBatchToInternalRow(
      RDD<CachedBatch> input, Seq<Attribute> all, Seq<Attribute> used, SQLConf conf) {
    DataType[] types = types(used);
    return convertCachedBatchToColumnarBatch(input, all, used, conf)
        .toJavaRDD()
        .flatMap(ColumnarBatch::rowIterator)
        .<InternalRow>mapPartitions(
            rows -> IteratorUtils.transformedIterator(rows, UnsafeProjection.create(types)::apply))
        .rdd();
  }

  private static DataType[] types(Seq<Attribute> columns) {
    return asJava(columns).stream().map(Attribute::dataType).toArray(DataType[]::new);
  }

  private static final class KeepAll
      extends scala.runtime.AbstractFunction2<
          Object, scala.collection.Iterator<CachedBatch>, scala.collection.Iterator<CachedBatch>>
      implements Serializable {
    @Override
    public scala.collection.Iterator<CachedBatch> apply(
        Object partition, scala.collection.Iterator<CachedBatch> batches) {
      return batches;
    }
  }
}
