package dev.cortado.dataframe.internal.store;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.spark.sql.execution.vectorized.OnHeapColumnVector;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarArray;
import org.apache.spark.sql.vectorized.ColumnarMap;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Segment} as Spark reads it. A value is unpacked only when it is asked for, so rows that
 * a filter or a limit passes over cost nothing.
 */
final class SegmentVector extends ColumnVector {
  private static final long MICROS_PER_DAY = 86_400_000_000L;
  private static final int NONE_MISSING = -1;

  private final byte[] bytes;
  private final int rows;
  private final byte encoding;
  private final double unitsInOne;
  private final int missingAt;
  private final Packing packing;
  private final int numbersAt;

  /** Where each row's contents start, and where the last one's end. */
  private final int @Nullable [] starts;

  /** Each in an array of its own, which Spark's aggregates would otherwise make for every row. */
  private final UTF8String @Nullable [] dictionary;

  private SegmentVector(byte[] bytes, int start, int rows, DataType type) {
    super(type);
    this.bytes = bytes;
    this.rows = rows;
    ByteBuffer segment = ByteBuffer.wrap(bytes).position(start);
    encoding = segment.get();
    unitsInOne = DecimalPlaces.unitsInOne(segment.get());
    missingAt = segment.get() == 0 ? NONE_MISSING : skip(segment, rows);
    packing = Packing.read(segment);
    numbersAt = skip(segment, packing.numberBytes(rows));
    boolean hasContents = encoding == Segment.TEXT || encoding == Segment.OTHER;
    starts = hasContents ? starts(segment.position()) : null;
    dictionary = encoding == Segment.CODED ? dictionary(segment, type) : null;
  }

  /** The values in a segment's bytes; null stands for those of one whose values are all missing. */
  static ColumnVector of(byte @Nullable [] bytes, int rows, DataType type) {
    if (bytes == null) {
      OnHeapColumnVector missing = new OnHeapColumnVector(rows, type);
      missing.putNulls(0, rows);
      return missing;
    }
    SegmentVector vector = new SegmentVector(bytes, 0, rows, type);
    return vector.encoding == Segment.OTHER
        ? AnyValues.decode(bytes, requireNonNull(vector.starts), type)
        : vector;
  }

  @Override
  public boolean isNullAt(int row) {
    return missingAt != NONE_MISSING && bytes[missingAt + row] != 0;
  }

  @Override
  public boolean hasNull() {
    return numNulls() > 0;
  }

  @Override
  public int numNulls() {
    int count = 0;
    for (int row = 0; missingAt != NONE_MISSING && row < rows; row++) {
      count += bytes[missingAt + row] == 0 ? 0 : 1;
    }
    return count;
  }

  @Override
  public boolean getBoolean(int row) {
    return number(row) != 0;
  }

  @Override
  public int getInt(int row) {
    return (int) number(row);
  }

  @Override
  public long getLong(int row) {
    return encoding == Segment.DAYS ? number(row) * MICROS_PER_DAY : number(row);
  }

  @Override
  public double getDouble(int row) {
    return encoding == Segment.BITS
        ? Double.longBitsToDouble(number(row))
        : (double) number(row) / unitsInOne;
  }

  @Override
  public @Nullable Decimal getDecimal(int row, int precision, int scale) {
    return isNullAt(row) ? null : Decimal.createUnsafe(number(row), precision, scale);
  }

  @Override
  public @Nullable UTF8String getUTF8String(int row) {
    if (isNullAt(row)) {
      return null;
    }
    if (dictionary != null) {
      return dictionary[getInt(row)];
    }
    int[] at = requireNonNull(starts);
    return UTF8String.fromBytes(bytes, at[row], at[row + 1] - at[row]);
  }

  @Override
  public byte getByte(int row) {
    throw keptOtherwise();
  }

  @Override
  public short getShort(int row) {
    throw keptOtherwise();
  }

  @Override
  public float getFloat(int row) {
    throw keptOtherwise();
  }

  @Override
  public byte[] getBinary(int row) {
    throw keptOtherwise();
  }

  @Override
  public ColumnarArray getArray(int row) {
    throw keptOtherwise();
  }

  @Override
  public ColumnarMap getMap(int row) {
    throw keptOtherwise();
  }

  @Override
  public ColumnVector getChild(int ordinal) {
    throw keptOtherwise();
  }

  @Override
  public void close() {}

  private long number(int row) {
    return packing.number(bytes, numbersAt, row);
  }

  private int[] starts(int first) {
    int[] at = new int[rows + 1];
    at[0] = first;
    for (int row = 0; row < rows; row++) {
      at[row + 1] = at[row] + getInt(row);
    }
    return at;
  }

  private UTF8String[] dictionary(ByteBuffer segment, DataType type) {
    UTF8String[] texts = new UTF8String[segment.getInt()];
    SegmentVector entries = new SegmentVector(bytes, segment.position(), texts.length, type);
    Arrays.setAll(texts, code -> requireNonNull(entries.getUTF8String(code)).copy());
    return texts;
  }

  /** Returns where the skipped bytes start. */
  private static int skip(ByteBuffer segment, int count) {
    return segment.position(segment.position() + count).position() - count;
  }

  private static UnsupportedOperationException keptOtherwise() {
    return new UnsupportedOperationException("Values of this type are decoded by AnyValues");
  }
}
