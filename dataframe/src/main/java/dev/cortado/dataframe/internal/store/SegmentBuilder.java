package dev.cortado.dataframe.internal.store;

import java.util.Arrays;
import java.util.Map;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * Gathers a column's values of a known type, a {@link Segment} at a time. One thread may use it.
 */
final class SegmentBuilder {
  private enum Kind {
    BOOLEAN,
    INT,
    LONG,
    DOUBLE,
    DECIMAL,
    TEXT,
    OTHER
  }

  private static final Map<DataType, Kind> KINDS =
      Map.of(
          DataTypes.BooleanType, Kind.BOOLEAN,
          DataTypes.IntegerType, Kind.INT,
          DataTypes.DateType, Kind.INT,
          DataTypes.LongType, Kind.LONG,
          DataTypes.TimestampType, Kind.LONG,
          DataTypes.TimestampNTZType, Kind.LONG,
          DataTypes.DoubleType, Kind.DOUBLE,
          DataTypes.StringType, Kind.TEXT);

  private final DataType type;
  private final Kind kind;
  private @Nullable Function<@Nullable Object, byte[]> encoder;

  /** The values, or their cells within {@link #contents}. */
  private long[] numbers = new long[16];

  private byte[] missing = new byte[numbers.length];
  private byte[] contents = new byte[0];
  private int contentBytes;
  private int rows;
  private int missingRows;

  SegmentBuilder(DataType type) {
    this.type = type;
    kind = kind(type);
  }

  /** Whether the type has an encoding of its own, and so no need of {@link AnyValues}. */
  static boolean hasEncoding(DataType type) {
    return kind(type) != Kind.OTHER;
  }

  /** Copies a value, and returns the bytes that it takes besides its number. */
  int add(InternalRow row, int column) {
    if (rows == numbers.length) {
      numbers = Arrays.copyOf(numbers, 2 * rows);
      missing = Arrays.copyOf(missing, 2 * rows);
    }
    int before = contentBytes;
    boolean isNull = row.isNullAt(column);
    missing[rows] = (byte) (isNull ? 1 : 0);
    missingRows += missing[rows];
    numbers[rows++] = isNull && kind != Kind.OTHER ? 0 : number(row, column);
    return contentBytes - before;
  }

  boolean hasValues() {
    return missingRows < rows;
  }

  /** The values since the last call. */
  Segment build() {
    long[] values = Arrays.copyOf(numbers, rows);
    byte[] absent = missingRows == 0 ? null : Arrays.copyOf(missing, rows);
    clear();
    return switch (kind) {
      case DOUBLE -> Segment.ofDoubles(values, absent);
      case TEXT -> Segment.ofText(contents, values, absent);
      case OTHER -> Segment.ofOther(contents, values);
      default -> Segment.ofWhole(values, absent);
    };
  }

  void clear() {
    rows = 0;
    missingRows = 0;
    contentBytes = 0;
  }

  private static Kind kind(DataType type) {
    return type instanceof DecimalType decimal && decimal.precision() <= Decimal.MAX_LONG_DIGITS()
        ? Kind.DECIMAL
        : KINDS.getOrDefault(type, Kind.OTHER);
  }

  private long number(InternalRow row, int column) {
    return switch (kind) {
      case BOOLEAN -> row.getBoolean(column) ? 1 : 0;
      case INT -> row.getInt(column);
      case LONG -> row.getLong(column);
      case DOUBLE -> Double.doubleToRawLongBits(row.getDouble(column));
      case DECIMAL -> unscaled(row, column, (DecimalType) type);
      case TEXT -> cell(row.getUTF8String(column));
      case OTHER -> other(row.isNullAt(column) ? null : row.get(column, type));
    };
  }

  /** A row that was built by hand may hold a decimal of another scale than its column's. */
  private static long unscaled(InternalRow row, int column, DecimalType type) {
    Decimal value = row.getDecimal(column, type.precision(), type.scale());
    return value.scale() == type.scale()
        ? value.toUnscaledLong()
        : Decimal.apply(value.toBigDecimal(), type.precision(), type.scale()).toUnscaledLong();
  }

  private long other(@Nullable Object value) {
    if (encoder == null) {
      encoder = AnyValues.encoder(type);
    }
    return cell(UTF8String.fromBytes(encoder.apply(value)));
  }

  private long cell(UTF8String bytes) {
    int start = contentBytes;
    contentBytes = Math.addExact(start, bytes.numBytes());
    if (contentBytes > contents.length) {
      contents = Arrays.copyOf(contents, Math.max(contentBytes, 2 * contents.length));
    }
    bytes.writeToMemory(contents, (long) Platform.BYTE_ARRAY_OFFSET + start);
    return Cell.of(start, contentBytes, Cell.BARE);
  }
}
