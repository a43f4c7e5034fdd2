package dev.cortado.dataframe.internal.store;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * The bytes that hold one column of one {@link Chunk}. {@link SegmentVector} reads them.
 *
 * <p>They are the encoding; the decimal places; a byte that says whether a byte per row follows, 1
 * for missing; then a number per row, in a {@link Packing}; then what the encoding adds.
 */
public final class Segment {
  /** The numbers are the values, in units of the last decimal place. */
  static final byte WHOLE = 0;

  /** The numbers are the bits of doubles. */
  static final byte BITS = 1;

  static final byte DAYS = 2;

  /** The numbers are lengths, and the UTF-8 follows. */
  static final byte TEXT = 3;

  /** The numbers are places in a dictionary. Its size follows, and then itself as a segment. */
  static final byte CODED = 4;

  /** The numbers are lengths, and what {@link AnyValues} made follows. */
  static final byte OTHER = 5;

  private static final int HEADER_BYTES = 3;
  private static final int WEIGHT_PER_ROW = 4;
  private static final Set<DataType> NUMBERS =
      Set.of(
          DataTypes.LongType,
          DataTypes.IntegerType,
          DataTypes.DoubleType,
          DataTypes.DateType,
          DataTypes.TimestampType,
          DataTypes.TimestampNTZType);

  /**
   * A segment that is kept.
   *
   * @param weight about the bytes that its values take in a query, however well they were packed
   */
  public record Stored(ByteStore.Blob blob, long weight) {}

  private final ByteBuffer bytes;
  private final long weight;

  /** Writes all but the {@code more} bytes that the encoding adds. */
  private Segment(
      byte encoding,
      int places,
      long[] numbers,
      byte @Nullable [] missing,
      int more,
      int contents) {
    Packing packing = Packing.of(numbers);
    bytes =
        ByteBuffer.allocate(
            HEADER_BYTES
                + (missing == null ? 0 : missing.length)
                + packing.size(numbers.length)
                + more);
    bytes.put(encoding).put((byte) places).put((byte) (missing == null ? 0 : 1));
    if (missing != null) {
      bytes.put(missing);
    }
    packing.write(numbers, bytes);
    weight = (long) WEIGHT_PER_ROW * numbers.length + contents;
  }

  /** Longs, booleans, microseconds or unscaled decimals. Longs can be read back as doubles. */
  public static Segment ofWhole(long[] values, byte @Nullable [] missing) {
    return new Segment(WHOLE, 0, values, missing, 0, 0);
  }

  /** The bits of doubles, which are used up. */
  public static Segment ofDoubles(long[] bits, byte @Nullable [] missing) {
    int places = DecimalPlaces.of(bits);
    if (places == DecimalPlaces.TOO_MANY) {
      return new Segment(BITS, 0, bits, missing, 0, 0);
    }
    DecimalPlaces.toUnits(bits, places);
    return new Segment(WHOLE, places, bits, missing, 0, 0);
  }

  /** Days since 1970, which can be read back as timestamps too. */
  public static Segment ofDays(long[] days, byte @Nullable [] missing) {
    return new Segment(DAYS, 0, days, missing, 0, 0);
  }

  /** The UTF-8 of cells within {@code text}. */
  public static Segment ofText(byte[] text, long[] cells, byte @Nullable [] missing) {
    Dictionary dictionary = new Dictionary(text, cells.length);
    long[] codes = dictionary.codes(cells);
    if (codes == null) {
      return ofRuns(TEXT, text, cells, missing);
    }
    long[] entries = dictionary.entries();
    byte[] texts = ofRuns(TEXT, text, entries, null).bytes.array();
    Segment segment =
        new Segment(CODED, 0, codes, missing, Integer.BYTES + texts.length, length(cells));
    segment.bytes.putInt(entries.length).put(texts);
    return segment;
  }

  /** Values of any type, as Spark holds them inside; null for missing. */
  public static Segment ofValues(List<@Nullable Object> values, DataType type) {
    if (NUMBERS.contains(type)) {
      return ofNumbers(values, type);
    }
    boolean isText = type.equals(DataTypes.StringType);
    Function<@Nullable Object, byte[]> encoder =
        isText
            ? value -> value == null ? new byte[0] : ((UTF8String) value).getBytes()
            : AnyValues.encoder(type);
    ByteArrayOutputStream contents = new ByteArrayOutputStream();
    long[] cells = new long[values.size()];
    byte[] missing = new byte[values.size()];
    for (int row = 0; row < cells.length; row++) {
      int start = contents.size();
      contents.writeBytes(encoder.apply(values.get(row)));
      cells[row] = Cell.of(start, contents.size(), Cell.BARE);
      missing[row] = (byte) (values.get(row) == null ? 1 : 0);
    }
    return isText
        ? ofText(contents.toByteArray(), cells, missing)
        : ofRuns(OTHER, contents.toByteArray(), cells, null);
  }

  public Stored keepIn(ByteStore store) {
    return new Stored(store.add(bytes.array()), weight);
  }

  private static Segment ofNumbers(List<@Nullable Object> values, DataType type) {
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

  private static Segment ofRuns(
      byte encoding, byte[] contents, long[] cells, byte @Nullable [] missing) {
    long[] lengths = new long[cells.length];
    for (int row = 0; row < cells.length; row++) {
      lengths[row] = Cell.length(cells[row]);
    }
    int length = length(cells);
    Segment segment = new Segment(encoding, 0, lengths, missing, length, length);
    byte[] bytes = segment.bytes.array();
    int at = segment.bytes.position();
    for (long cell : cells) {
      System.arraycopy(contents, Cell.start(cell), bytes, at, Cell.length(cell));
      at += Cell.length(cell);
    }
    return segment;
  }

  private static int length(long[] cells) {
    int length = 0;
    for (long cell : cells) {
      length += Cell.length(cell);
    }
    return length;
  }
}
