package dev.cortado.dataframe.internal.io.cells;

import dev.cortado.dataframe.internal.store.Cell;
import java.util.regex.Pattern;

/** Tells the lines of a CSV file that may be comments. */
public final class Comments {
  private static final Pattern PROSE = Pattern.compile("(?s)##.*|#\\s++\\D.*|#\\pL\\S*+\\s.*");

  private Comments() {}

  /** Whether a row is one line that starts with #, outside quotes. */
  public static boolean hasMark(Cells cells, int row) {
    long cell = cells.cell(row, 0);
    return !Cell.isEmpty(cell)
        && cells.text()[Cell.start(cell)] == '#'
        && Cell.mark(cell) == Cell.BARE
        && !cells.spansLines(row);
  }

  /** Whether it also goes on as a comment does, unlike #12, #ff0000 or a column named #. */
  public static boolean isProse(Cells cells, int row) {
    if (!hasMark(cells, row)) {
      return false;
    }
    long cell = cells.cell(row, 0);
    // Where spaces separate, the mark is a cell by itself.
    return Cell.length(cell) == 1
        ? cells.width(row) == 1 || cells.text()[Cell.end(cell)] == ' '
        : PROSE.matcher(cells.label(row)).matches();
  }
}
