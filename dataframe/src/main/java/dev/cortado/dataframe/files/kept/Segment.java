package dev.cortado.dataframe.files.kept;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.apache.spark.sql.execution.vectorized.OnHeapColumnVector;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * The bytes that hold one column of one {@link Chunk}.
 *
 * <p>They are an encoding byte; a byte that says whether a byte per row follows, 1 for missing;
 * then a number per row, as the least of them and each one's distance from it in 1, 2, 4 or 8
 * bytes. For text and for values of other types those numbers are lengths, and the contents follow.
 */
public final class Segment {
  private static final byte WHOLE = 0;
  private static final byte DOUBLE = 1;
  private static final byte DAYS = 2;
  private static final byte TEXT = 3;
  private static final byte OTHER = 4;
  private static final long MICROS_PER_DAY = 86_400_000_000L;

  private static final Set<DataType> NUMBERS =
      Set.of(
          DataTypes.LongType,
          DataTypes.IntegerType,
          DataTypes.DoubleType,
          DataTypes.DateType,
          DataTypes.TimestampType,
          DataTypes.TimestampNTZType);

  private Segment() {}

  /** Longs, booleans, microseconds or unscaled decimals. Longs can be read back as doubles. */
  public static byte[] ofWhole(long[] values, byte @Nullable [] missing) {
    return start(WHOLE, values, missing, 0).array();
  }

  /** The bits of doubles. */
  public static byte[] ofDoubles(long[] bits, byte @Nullable [] missing) {
    return start(DOUBLE, bits, missing, 0).array();
  }

  /** Days since 1970, which can be read back as timestamps too. */
  public static byte[] ofDays(long[] days, byte @Nullable [] missing) {
    return start(DAYS, days, missing, 0).array();
  }

  /** Runs of UTF-8 within {@code text}. */
  public static byte[] ofText(
      byte[] text, int[] starts, long[] lengths, byte @Nullable [] missing) {
    int total = 0;
    for (long length : lengths) {
      total += (int) length;
    }
    ByteBuffer segment = start(TEXT, lengths, missing, total);
    int position = segment.arrayOffset() + segment.position();
    byte[] bytes = segment.array();
    for (int row = 0; row < starts.length; row++) {
      System.arraycopy(text, starts[row], bytes, position, (int) lengths[row]);
      position += (int) lengths[row];
    }
    return bytes;
  }

  /** Values of any type, as Spark holds them inside; null for missing. */
  public static byte[] ofValues(List<@Nullable Object> values, DataType type) {
    if (NUMBERS.contains(type)) {
      return ofNumbers(values, type);
    }
    boolean isText = type.equals(DataTypes.StringType);
    Function<@Nullable Object, byte[]> encoder =
        isText
            ? value -> value == null ? new byte[0] : ((UTF8String) value).getBytes()
            : AnyValues.encoder(type);
    ByteArrayOutputStream contents = new ByteArrayOutputStream();
    long[] lengths = new long[values.size()];
    byte[] missing = new byte[values.size()];
    for (int row = 0; row < lengths.length; row++) {
      byte[] bytes = encoder.apply(values.get(row));
      contents.writeBytes(bytes);
      lengths[row] = bytes.length;
      missing[row] = (byte) (values.get(row) == null ? 1 : 0);
    }
    return start(isText ? TEXT : OTHER, lengths, isText ? missing : null, contents.size())
        .put(contents.toByteArray())
        .array();
  }

  private static byte[] ofNumbers(List<@Nullable Object> values, DataType type) {
    long[] numbers = new long[values.size()];
    byte[] missing = new byte[values.size()];
    for (int row = 0; row < numbers.length; row++) {
      Object value = values.get(row);
      if (value == null) {
        missing[row] = 1;
      } else {
        numbers[row] =
            value instanceof Double number
                ? Double.doubleToRawLongBits(number)
                : ((Number) value).longValue();
      }
    }
    return type.equals(DataTypes.DoubleType)
        ? ofDoubles(numbers, missing)
        : ofWhole(numbers, missing);
  }

  /** Decodes a segment; null stands for one whose values are all missing. */
  static ColumnVector read(byte @Nullable [] bytes, int rows, DataType type) {
    OnHeapColumnVector vector = new OnHeapColumnVector(rows, type);
    if (bytes == null) {
      vector.putNulls(0, rows);
      return vector;
    }
    ByteBuffer segment = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    byte encoding = segment.get();
    if (segment.get() != 0) {
      for (int row = 0; row < rows; row++) {
        if (bytes[2 + row] != 0) {
          vector.putNull(row);
        }
      }
      segment.position(2 + rows);
    }
    long[] numbers = Packing.read(segment, rows);
    switch (encoding) {
      case TEXT -> putText(vector, numbers, segment);
      case OTHER -> AnyValues.decode(vector, numbers, bytes, segment.position());
      case DOUBLE -> putDoubles(vector, numbers, true);
      default -> putWhole(vector, numbers, encoding == DAYS);
    }
    return vector;
  }

  private static ByteBuffer start(
      byte encoding, long[] numbers, byte @Nullable [] missing, int more) {
    Packing packing = Packing.of(numbers);
    int size = 2 + (missing == null ? 0 : missing.length) + packing.size(numbers.length) + more;
    ByteBuffer segment = ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
    segment.put(encoding).put((byte) (missing == null ? 0 : 1));
    if (missing != null) {
      segment.put(missing);
    }
    packing.write(numbers, segment);
    return segment;
  }

  private static void putText(OnHeapColumnVector vector, long[] lengths, ByteBuffer text) {
    int start = text.arrayOffset() + text.position();
    vector.arrayData().appendBytes(text.remaining(), text.array(), start);
    int offset = 0;
    for (int row = 0; row < lengths.length; row++) {
      vector.putArray(row, offset, (int) lengths[row]);
      offset += (int) lengths[row];
    }
  }

  private static void putDoubles(OnHeapColumnVector vector, long[] numbers, boolean areBits) {
    for (int row = 0; row < numbers.length; row++) {
      vector.putDouble(
          row, areBits ? Double.longBitsToDouble(numbers[row]) : (double) numbers[row]);
    }
  }

  private static void putWhole(OnHeapColumnVector vector, long[] numbers, boolean areDays) {
    DataType type = vector.dataType();
    if (type.equals(DataTypes.DoubleType)) {
      putDoubles(vector, numbers, false);
    } else if (type.equals(DataTypes.DateType) || type.equals(DataTypes.IntegerType)) {
      for (int row = 0; row < numbers.length; row++) {
        vector.putInt(row, (int) numbers[row]);
      }
    } else if (type.equals(DataTypes.BooleanType)) {
      for (int row = 0; row < numbers.length; row++) {
        vector.putBoolean(row, numbers[row] != 0);
      }
    } else if (type instanceof DecimalType decimal) {
      for (int row = 0; row < numbers.length; row++) {
        vector.putDecimal(
            row,
            Decimal.createUnsafe(numbers[row], decimal.precision(), decimal.scale()),
            decimal.precision());
      }
    } else {
      if (areDays) {
        Arrays.setAll(numbers, row -> numbers[row] * MICROS_PER_DAY);
      }
      vector.putLongs(0, numbers.length, numbers, 0);
    }
  }
}
