package dev.cortado.dataframe.internal.engine.duckdb;

import static scala.jdk.javaapi.CollectionConverters.asScala;

import dev.cortado.dataframe.internal.catalyst.Catalyst;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.InterpretedUnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ArrowColumnVector;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** Makes Spark's rows of DuckDB's batches. One thread may use it. */
public final class Rows {
  /** Below this many values, compiling the conversion costs more than it saves. */
  private static final int FEW_VALUES = 15_000;

  private final StructType schema;
  private @Nullable UnsafeProjection conversion;

  public Rows(StructType schema) {
    this.schema = schema;
  }

  /**
   * The rows of the batch that the reader has loaded. Each is valid until the next is asked for.
   */
  public scala.collection.Iterator<InternalRow> of(VectorSchemaRoot batch) {
    ColumnVector[] columns =
        batch.getFieldVectors().stream()
            .limit(schema.size())
            .map(ArrowColumnVector::new)
            .toArray(ColumnVector[]::new);
    UnsafeProjection convert = conversion != null ? conversion : conversion(batch.getRowCount());
    conversion = convert;
    return asScala(new ColumnarBatch(columns, batch.getRowCount()).rowIterator()).map(convert);
  }

  private UnsafeProjection conversion(long rows) {
    List<Expression> columns = new ArrayList<>();
    for (StructField field : schema.fields()) {
      columns.add(new BoundReference(columns.size(), field.dataType().asNullable(), true));
    }
    return rows * columns.size() < FEW_VALUES
        ? InterpretedUnsafeProjection.createProjection(Catalyst.seq(columns))
        : UnsafeProjection.create(Catalyst.seq(columns));
  }
}
