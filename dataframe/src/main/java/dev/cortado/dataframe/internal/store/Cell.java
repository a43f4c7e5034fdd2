package dev.cortado.dataframe.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/**
 * Where a cell lies in an array of UTF-8 text, and a mark for how it was written, which says how
 * freely a type may be inferred from it. A file has too many cells for an object each, so a cell is
 * one long.
 */
public final class Cell {
  /** A bare cell with no text, which also stands for one that its row lacks. */
  public static final long EMPTY = 0;

  /** Plain text, typed by its spelling. */
  public static final byte BARE = 0;

  /** In quotes by need or by habit; typed as if bare. */
  public static final byte QUOTED = 1;

  /** Marked as text on purpose: a JSON string, or a value in needless quotes. */
  public static final byte LITERAL = 2;

  /** A number, date or boolean of the format's own, spelt the one way that machines do. */
  public static final byte NATIVE = 3;

  private static final int MARK_BITS = 2;

  private Cell() {}

  public static long of(int start, int end, byte mark) {
    return (long) start << Integer.SIZE | (long) (end - start) << MARK_BITS | mark;
  }

  public static int start(long cell) {
    return (int) (cell >>> Integer.SIZE);
  }

  public static int length(long cell) {
    return (int) cell >>> MARK_BITS;
  }

  public static int end(long cell) {
    return start(cell) + length(cell);
  }

  public static byte mark(long cell) {
    return (byte) (cell & ((1 << MARK_BITS) - 1));
  }

  public static boolean isEmpty(long cell) {
    return length(cell) == 0;
  }

  public static boolean haveSameText(byte[] text, long cell, long other) {
    return Arrays.equals(text, start(cell), end(cell), text, start(other), end(other));
  }

  public static String string(byte[] text, long cell) {
    return new String(text, start(cell), length(cell), UTF_8);
  }
}
