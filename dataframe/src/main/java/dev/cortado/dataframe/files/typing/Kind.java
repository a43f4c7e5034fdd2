package dev.cortado.dataframe.files.typing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cortado.dataframe.files.cells.Cells;
import dev.cortado.dataframe.files.cells.Mark;

/** What a single cell looks like, which is enough to tell a header or a note from data. */
public enum Kind {
  MISSING,
  WORD,
  NUMBER,
  DATE,
  BOOLEAN;

  private static final Reading POINT = new NumberReading('.', null, null);
  private static final Reading COMMA = new NumberReading(',', null, null);
  private static final Reading DAY_FIRST = new DateReading(true, null);
  private static final Reading MONTH_FIRST = new DateReading(false, null);
  private static final Reading TRUTH = new BooleanReading(false);

  /** The kind of a cell; -1 stands for one that its row lacks. */
  public static Kind of(Cells cells, int cell) {
    if (MissingWords.USUAL.of(cells, cell) != MissingWords.Presence.PRESENT) {
      return MISSING;
    }
    long[] value = new long[1];
    if (fits(POINT.read(cells, cell, value, 0)) || fits(COMMA.read(cells, cell, value, 0))) {
      return NUMBER;
    }
    if (fits(DAY_FIRST.read(cells, cell, value, 0))
        || fits(MONTH_FIRST.read(cells, cell, value, 0))) {
      return DATE;
    }
    return fits(TRUTH.read(cells, cell, value, 0)) ? BOOLEAN : WORD;
  }

  /** The kind that text would have if it were written bare. */
  public static Kind of(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    Cells cells = new Cells(bytes, 1);
    cells.add(0, bytes.length, Mark.BARE);
    return of(cells, 0);
  }

  /** A cell's value with the given decimal mark, or NaN if it has none. */
  public static double number(Cells cells, int cell, boolean decimalComma) {
    if (cell < 0 || cells.isEmpty(cell)) {
      return Double.NaN;
    }
    long[] value = new long[1];
    int traits = (decimalComma ? COMMA : POINT).read(cells, cell, value, 0);
    if (Traits.has(traits, Traits.FAILED)) {
      return Double.NaN;
    }
    return Traits.has(traits, Traits.FRACTION)
        ? Double.longBitsToDouble(value[0])
        : (double) value[0];
  }

  public boolean isTyped() {
    return this != MISSING && this != WORD;
  }

  private static boolean fits(int traits) {
    return !Traits.has(traits, Traits.FAILED) || Traits.has(traits, Traits.CODE);
  }
}
