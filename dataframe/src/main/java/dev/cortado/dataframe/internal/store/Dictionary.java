package dev.cortado.dataframe.internal.store;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Numbers the distinct texts of a column, if they are few. One thread may use it. */
final class Dictionary {
  private static final int LEAST_ROWS_PER_TEXT = 4;
  private static final int MOST_TEXTS = 4096;

  /** Texts that differ only in the middle all have one hash, and are not worth a search. */
  private static final int MOST_PROBES = 32;

  private static final long SPREAD = 0x9E3779B97F4A7C15L;
  private static final int NO_ROOM = -1;

  private final byte[] text;

  /** By hash, a text's number plus 1. */
  private final short[] slots;

  private final long[] entries;
  private final long[] heads;
  private int size;

  Dictionary(byte[] text, int rows) {
    this.text = text.length < Long.BYTES ? Arrays.copyOf(text, Long.BYTES) : text;
    entries = new long[Math.min(MOST_TEXTS, rows / LEAST_ROWS_PER_TEXT)];
    heads = new long[entries.length];
    slots = new short[8 * Integer.highestOneBit(entries.length + 1)];
  }

  /** The number of each cell's text, or null if there are too many. */
  long @Nullable [] codes(long[] cells) {
    long[] codes = new long[cells.length];
    for (int row = 0; row < cells.length; row++) {
      codes[row] = code(cells[row]);
      if (codes[row] == NO_ROOM) {
        return null;
      }
    }
    return codes;
  }

  /** A cell for each number. */
  long[] entries() {
    return Arrays.copyOf(entries, size);
  }

  private int code(long cell) {
    int length = Cell.length(cell);
    long head = word(Cell.start(cell)) & LittleEndian.mask(Math.min(length, Long.BYTES));
    long tail = length > Long.BYTES ? LittleEndian.get(text, Cell.end(cell) - Long.BYTES) : 0;
    int hash = (int) (((head + tail * SPREAD + length) * SPREAD) >>> 48);
    for (int probe = 0; probe < MOST_PROBES; probe++) {
      int slot = (hash + probe) & (slots.length - 1);
      int code = slots[slot] - 1;
      if (code < 0) {
        return add(slot, cell, head);
      }
      if (heads[code] == head
          && Cell.length(entries[code]) == length
          && (length <= Long.BYTES || Cell.haveSameText(text, cell, entries[code]))) {
        return code;
      }
    }
    return NO_ROOM;
  }

  private int add(int slot, long cell, long head) {
    if (size == entries.length) {
      return NO_ROOM;
    }
    entries[size] = cell;
    heads[size] = head;
    slots[slot] = (short) (size + 1);
    return size++;
  }

  /** Near the end of the text, the word is taken from further back. */
  private long word(int at) {
    int from = Math.min(at, text.length - Long.BYTES);
    return LittleEndian.get(text, from) >>> (Byte.SIZE * (at - from));
  }
}
