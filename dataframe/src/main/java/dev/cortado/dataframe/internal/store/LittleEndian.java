package dev.cortado.dataframe.internal.store;

import java.nio.ByteOrder;
import java.util.Objects;
import org.apache.spark.unsafe.Platform;

/**
 * Eight bytes of an array at a time, the first lowest. A VarHandle does the same, but is slow until
 * the optimising compiler reaches it, and by then most files have been read.
 */
public final class LittleEndian {
  private static final boolean SWAPS = ByteOrder.nativeOrder() == ByteOrder.BIG_ENDIAN;

  private LittleEndian() {}

  public static long get(byte[] bytes, int at) {
    long word = Platform.getLong(bytes, offset(bytes, at));
    return SWAPS ? Long.reverseBytes(word) : word;
  }

  public static void put(byte[] bytes, int at, long word) {
    Platform.putLong(bytes, offset(bytes, at), SWAPS ? Long.reverseBytes(word) : word);
  }

  /** The bits of a word's first 0 to 8 bytes. */
  public static long mask(int bytes) {
    // In two steps, since a shift by 64 is none.
    return ((1L << (4 * bytes)) << (4 * bytes)) - 1;
  }

  private static long offset(byte[] bytes, int at) {
    return (long) Platform.BYTE_ARRAY_OFFSET + Objects.checkIndex(at, bytes.length - 7);
  }
}
