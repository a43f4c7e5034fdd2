package dev.cortado.dataframe.files.kept;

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
import org.apache.spark.sql.execution.RowToColumnConverter;
import org.apache.spark.sql.execution.vectorized.WritableColumnVector;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.Platform;
import org.jspecify.annotations.Nullable;

/**
 * Stores values of the types that have no encoding of their own, each as a Spark row of one field.
 */
final class AnyValues {
  private AnyValues() {}

  static Function<@Nullable Object, byte[]> encoder(DataType type) {
    List<Expression> field = List.of(new BoundReference(0, type, true));
    // Generated code would take longer to compile than most files take to read.
    UnsafeProjection projection =
        InterpretedUnsafeProjection.createProjection(asScala(field).toSeq());
    return value ->
        projection.apply(new GenericInternalRow(new Object[] {value})).copy().getBytes();
  }

  static void decode(WritableColumnVector vector, long[] lengths, byte[] bytes, int start) {
    RowToColumnConverter converter =
        new RowToColumnConverter(new StructType().add("value", vector.dataType()));
    WritableColumnVector[] vectors = {vector};
    // Rows are read a word at a time, so they must start on a word.
    byte[] aligned = Arrays.copyOfRange(bytes, start, bytes.length);
    UnsafeRow row = new UnsafeRow(1);
    long offset = Platform.BYTE_ARRAY_OFFSET;
    for (long length : lengths) {
      row.pointTo(aligned, offset, (int) length);
      converter.convert(row, vectors);
      offset += length;
    }
  }
}
