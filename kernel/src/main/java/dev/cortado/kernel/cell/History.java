package dev.cortado.kernel.cell;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The execution count and the latest cells, for consoles. Any thread may call it. */
public final class History {
  private static final int MOST_ENTRIES = 1000;
  private static final int MOST_RESULT_CHARACTERS = 1000;

  /** A cell, and the start of its result's plain text if it had one. */
  public record Entry(int count, String code, @Nullable String result) {}

  private final Deque<Entry> entries = new ArrayDeque<>();
  private int count;

  public synchronized int count() {
    return count;
  }

  /** Oldest first. */
  public synchronized List<Entry> entries() {
    return List.copyOf(entries);
  }

  synchronized int add(String code) {
    if (entries.size() == MOST_ENTRIES) {
      entries.removeFirst();
    }
    entries.add(new Entry(++count, code, null));
    return count;
  }

  synchronized void addResult(String text) {
    Entry last = entries.removeLast();
    entries.add(new Entry(count, last.code(), StringUtils.left(text, MOST_RESULT_CHARACTERS)));
  }
}
