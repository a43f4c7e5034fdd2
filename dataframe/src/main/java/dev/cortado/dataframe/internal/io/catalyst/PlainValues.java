package dev.cortado.dataframe.internal.io.catalyst;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.io.api.Binary;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.types.UTF8String;

/** A list of values in Parquet's plain encoding: a page, or a dictionary. One thread may use it. */
final class PlainValues {
  private static final VarHandle WORD =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long SPREAD = 0x9E3779B97F4A7C15L;

  /** Has room to read or write a whole word at any value's end. */
  private byte[] bytes = new byte[64];

  /** Where each value starts, and where the last one ends. */
  private int[] starts = new int[16];

  private int count;

  int count() {
    return count;
  }

  int size() {
    return starts[count];
  }

  BytesInput encoded() {
    return BytesInput.from(bytes, 0, size());
  }

  void truncate(int newCount) {
    count = newCount;
  }

  /** Adds the low bytes of a number. */
  void add(long bits, int width) {
    int at = reserve(width);
    WORD.set(bytes, at, bits);
  }

  void add(UTF8String text) {
    int at = reserve(Integer.BYTES + text.numBytes());
    WORD.set(bytes, at, (long) text.numBytes());
    text.writeToMemory(bytes, (long) Platform.BYTE_ARRAY_OFFSET + at + Integer.BYTES);
  }

  void add(PlainValues from, int index) {
    int at = reserve(from.length(index));
    System.arraycopy(from.bytes, from.starts[index], bytes, at, from.length(index));
  }

  /** The first eight bytes of a value, or all of a shorter one. */
  long bits(int index) {
    long word = (long) WORD.get(bytes, starts[index]);
    int length = length(index);
    return length >= Long.BYTES ? word : word & ((1L << (Byte.SIZE * length)) - 1);
  }

  /** Shares this list's bytes. */
  Binary text(int index) {
    return Binary.fromReusedByteArray(
        bytes, starts[index] + Integer.BYTES, length(index) - Integer.BYTES);
  }

  int hash(int index) {
    long hash = bits(index) * SPREAD;
    // Words from the end backwards, of which the last may overlap the first.
    for (int at = starts[index + 1] - Long.BYTES; at > starts[index]; at -= Long.BYTES) {
      hash = (Long.rotateLeft(hash, 29) ^ (long) WORD.get(bytes, at)) * SPREAD;
    }
    return (int) (((hash ^ (hash >>> 32)) * SPREAD) >>> 32);
  }

  boolean isSame(int index, PlainValues other, int otherIndex) {
    // A text starts with its length, and numbers have one width.
    return bits(index) == other.bits(otherIndex)
        && (length(index) <= Long.BYTES
            || Arrays.equals(
                bytes,
                starts[index],
                starts[index + 1],
                other.bytes,
                other.starts[otherIndex],
                other.starts[otherIndex + 1]));
  }

  private int length(int index) {
    return starts[index + 1] - starts[index];
  }

  /** Adds a value that is yet to be written, and returns where it starts. */
  private int reserve(int length) {
    int start = starts[count];
    if (length + Long.BYTES > bytes.length - start) {
      int needed = Math.addExact(start, length + Long.BYTES);
      bytes = Arrays.copyOf(bytes, Math.max(needed, 2 * bytes.length));
    }
    if (++count == starts.length) {
      starts = Arrays.copyOf(starts, 2 * count);
    }
    starts[count] = start + length;
    return start;
  }
}
