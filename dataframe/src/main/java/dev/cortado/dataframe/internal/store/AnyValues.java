package dev.cortado.dataframe.internal.store;

import static scala.jdk.javaapi.CollectionConverters.asScala;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.InterpretedUnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.execution.RowToColumnConverter;
import org.apache.spark.sql.execution.vectorized.OnHeapColumnVector;
import org.apache.spark.sql.execution.vectorized.WritableColumnVector;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.SchemaUtils;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.unsafe.Platform;
import org.jspecify.annotations.Nullable;

/**
 * Stores values of the types that have no encoding of their own, each as a Spark row of one field.
 */
public final class AnyValues {
  private AnyValues() {}

  static Function<@Nullable Object, byte[]> encoder(DataType type) {
    List<Expression> field = List.of(new BoundReference(0, type, true));
    // Generated code would take longer to compile than most files take to read.
    UnsafeProjection projection =
        InterpretedUnsafeProjection.createProjection(asScala(field).toSeq());
    return value ->
        projection.apply(new GenericInternalRow(new Object[] {value})).copy().getBytes();
  }

  /** The values that lie between each of {@code starts} and the next. */
  static ColumnVector decode(byte[] bytes, int[] starts, DataType type) {
    int rows = starts.length - 1;
    // The converter refuses a collation, which makes no difference to the bytes.
    DataType plain = SchemaUtils.replaceCollatedStringWithString(type);
    RowToColumnConverter converter = new RowToColumnConverter(new StructType().add("value", plain));
    WritableColumnVector[] vectors = {new OnHeapColumnVector(rows, type)};
    // Rows are read a word at a time, so they must start on a word.
    byte[] aligned = Arrays.copyOfRange(bytes, starts[0], bytes.length);
    UnsafeRow row = new UnsafeRow(1);
    for (int i = 0; i < rows; i++) {
      row.pointTo(
          aligned,
          (long) Platform.BYTE_ARRAY_OFFSET + starts[i] - starts[0],
          starts[i + 1] - starts[i]);
      converter.convert(row, vectors);
    }
    return vectors[0];
  }

  /** A struct as Spark holds it inside. */
  public static Object struct(@Nullable Object[] fields) {
    return new GenericInternalRow(fields);
  }

  /** An array as Spark holds it inside. */
  public static Object array(List<@Nullable Object> items) {
    return new GenericArrayData(items.toArray());
  }
}
