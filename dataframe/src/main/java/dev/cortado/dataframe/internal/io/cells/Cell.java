package dev.cortado.dataframe.internal.io.cells;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/**
 * Where a cell lies in the text of its {@link Cells}, and its {@link Mark}. A file has too many
 * cells for an object each, so a cell is one long.
 */
public final class Cell {
  /** A bare cell with no text, which also stands for one that its row lacks. */
  public static final long EMPTY = 0;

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
