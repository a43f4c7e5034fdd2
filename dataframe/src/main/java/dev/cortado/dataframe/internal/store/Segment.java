package dev.cortado.dataframe.internal.store;

import java.nio.ByteBuffer;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.types.DataType;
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
    SegmentBuilder builder = new SegmentBuilder(type);
    values.forEach(value -> builder.add(new GenericInternalRow(new Object[] {value}), 0));
    return builder.build();
  }

  /** What {@link AnyValues} made of each value, as cells within {@code contents}. */
  static Segment ofOther(byte[] contents, long[] cells) {
    return ofRuns(OTHER, contents, cells, null);
  }

  public Stored keepIn(ByteStore store) {
    return new Stored(store.add(bytes()), weight);
  }

  byte[] bytes() {
    return bytes.array();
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
