package dev.cortado.dataframe.internal.io.catalyst;

import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.column.page.DictionaryPage;
import org.jspecify.annotations.Nullable;

/** The dictionary of a Parquet column chunk, until a page does not suit it. One thread may use it. */
final class PageDictionary {
  private final PlainValues entries = new PlainValues();

  /** By hash, an entry's index plus 1. Null once the dictionary takes no more pages. */
  private int @Nullable [] slots = new int[64];

  int count() {
    return entries.count();
  }

  int size() {
    return entries.size();
  }

  /** Bits for each code. */
  int width() {
    return Integer.SIZE - Integer.numberOfLeadingZeros(Math.max(1, count() - 1));
  }

  /** Each value's code, or null if the page is better left plain. */
  int @Nullable [] encode(PlainValues page) {
    int[] table = slots;
    if (table == null || page.count() == 0) {
      return null;
    }
    int before = count();
    int[] codes = new int[page.count()];
    for (int i = 0; i < codes.length; i++) {
      int slot = find(table, page, i);
      if (table[slot] == 0) {
        entries.add(page, i);
        table[slot] = count();
      }
      codes[i] = table[slot] - 1;
      if (4 * count() > table.length) {
        table = rehashed(4 * table.length);
      }
    }
    boolean saves = before > 0 || size() + codes.length * width() / Byte.SIZE < page.size();
    if (saves && size() <= ParquetProperties.DEFAULT_DICTIONARY_PAGE_SIZE) {
      slots = table;
      return codes;
    }
    entries.truncate(before);
    slots = null;
    return null;
  }

  DictionaryPage page() {
    return new DictionaryPage(entries.encoded(), count(), Encoding.PLAIN);
  }

  /** The slot that holds the value, or the free one that would. */
  private int find(int[] table, PlainValues values, int index) {
    int slot = values.hash(index) & (table.length - 1);
    while (table[slot] != 0 && !entries.isSame(table[slot] - 1, values, index)) {
      slot = (slot + 1) & (table.length - 1);
    }
    return slot;
  }

  private int[] rehashed(int length) {
    int[] table = new int[length];
    for (int entry = 0; entry < count(); entry++) {
      table[find(table, entries, entry)] = entry + 1;
    }
    return table;
  }
}
