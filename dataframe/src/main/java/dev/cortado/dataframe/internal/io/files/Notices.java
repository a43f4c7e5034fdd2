package dev.cortado.dataframe.internal.io.files;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** What the user should know about one read or write. Each is a line on standard error. */
public final class Notices {
  private static final int MOST_SHOWN = 8;
  private static final int MOST_QUOTED = 40;

  private final List<String> lines = new ArrayList<>();

  public void add(String line) {
    lines.add(line);
  }

  public void print() {
    lines.stream().limit(MOST_SHOWN).forEach(System.err::println);
    if (lines.size() > MOST_SHOWN) {
      System.err.println("... and " + count(lines.size() - MOST_SHOWN, "more notice") + ".");
    }
  }

  /** A value from a file, in quotes, cut short and on one line. */
  public static String quote(String value) {
    boolean cut = value.codePointCount(0, value.length()) > MOST_QUOTED;
    return literal(
        cut ? value.substring(0, value.offsetByCodePoints(0, MOST_QUOTED)) + "..." : value);
  }

  /** A name as Java source spells it, for advice that can be pasted into a cell. */
  public static String literal(String name) {
    String escaped =
        name.replace("\\", "\\\\")
            .replace("\"", "\\\"")
            .replace("\n", "\\n")
            .replace("\r", "\\r")
            .replace("\t", "\\t");
    return '"' + escaped.replaceAll("\\p{Cntrl}", "?") + '"';
  }

  /** "1 line", "1,200 lines". */
  public static String count(long number, String thing) {
    return String.format(Locale.ROOT, "%,d %s%s", number, thing, number == 1 ? "" : "s");
  }
}
