package dev.cortado.dataframe.internal.io.layout;

import dev.cortado.dataframe.internal.io.cells.Cells;
import dev.cortado.dataframe.internal.io.typing.CellKind;
import dev.cortado.dataframe.internal.store.Cell;
import java.util.stream.IntStream;

/**
 * Finds the notes and the row of totals at the end of a file. A row that holds text marked as such
 * is always data, which lets a writer protect any row.
 */
final class FooterSearch {
  /** Totals are often rounded apart from their terms. */
  private static final double TOLERANCE = 0.001;

  /** A row with more cells is a record with many gaps, such as a survey left half done. */
  private static final int MOST_NOTE_CELLS = 3;

  private final Cells cells;
  private final int[] rows;
  private final RowProfile profile;
  private final boolean isCsv;
  private final boolean wholeTable;

  /** A search of the last piece's rows with text, which may be the whole table. */
  FooterSearch(Cells cells, int[] rows, RowProfile profile, boolean isCsv, boolean wholeTable) {
    this.cells = cells;
    this.rows = rows;
    this.profile = profile;
    this.isCsv = isCsv;
    this.wholeTable = wholeTable;
  }

  /** How many of the rows lie above the notes. */
  int beforeNotes() {
    int first = rows.length;
    // A table has at least one row.
    while (first > 1 && couldBeNote(rows[first - 1])) {
      first--;
    }
    for (int place = first; place < rows.length; place++) {
      if (isNote(rows[place], rows.length - first > 1)) {
        // Notes that do not announce themselves may start with lines that give nothing away.
        int start = place;
        while (start > first
            && !RowProfile.followsGap(cells, rows[start])
            && !FooterWords.isNote(cells.label(rows[start]))) {
          start--;
        }
        return start;
      }
    }
    return rows.length;
  }

  /** Whether the row at this place is labelled as a total, or lacks a label and adds up. */
  boolean looksLikeTotal(int place) {
    int row = rows[place];
    if (cells.hasLiteral(row) || cells.firstFilled(row, 0) < 0 || cells.filled(row) < 2) {
      return false;
    }
    return FooterWords.isTotal(cells.label(row))
        || (wholeTable
            && place > 2
            && cells.firstFilled(row, 0) > cells.firstFilled(rows[0], 0)
            && addsUp(place));
  }

  /** Whether such a row can be nothing else. */
  boolean isTotal(int place) {
    int row = rows[place];
    return FooterWords.isTotal(cells.label(row))
        && (profile.kind(cells.firstFilled(row, 0)).isTyped() || (place > 1 && addsUp(place)));
  }

  private boolean couldBeNote(int row) {
    if (cells.hasLiteral(row) || cells.firstFilled(row, 0) < 0 || namesAGap(row)) {
      return false;
    }
    boolean announced = FooterWords.isNote(cells.label(row));
    if (profile.filled() < 2) {
      return announced && RowProfile.followsGap(cells, row);
    }
    boolean sparse =
        cells.filled(row) * 2 <= profile.filled() && cells.filled(row) <= MOST_NOTE_CELLS;
    RowProfile.Agreement agreement = profile.agreement(cells, row);
    if (agreement.matches() > 0) {
      return announced && (sparse || isShort(row));
    }
    return sparse
        || (announced
            && (agreement.words() > 0 || isShort(row) || RowProfile.followsGap(cells, row)));
  }

  private boolean isNote(int row, boolean hasCompany) {
    String label = cells.label(row);
    long spaces = label.chars().filter(character -> character == ' ').count();
    boolean afterGap = RowProfile.followsGap(cells, row);
    if (profile.agreement(cells, row).words() > 0) {
      return hasCompany || spaces > 0 || afterGap || isShort(row) || FooterWords.isNote(label);
    }
    return FooterWords.isNote(label)
        || (afterGap && (isShort(row) || spaces >= 2))
        || (isShort(row) && spaces >= 3);
  }

  /** Only a record has a word such as NaN in it. */
  private boolean namesAGap(int row) {
    return IntStream.range(0, cells.width(row))
        .anyMatch(
            column ->
                !Cell.isEmpty(cells.cell(row, column))
                    && CellKind.of(cells, row, column) == CellKind.MISSING);
  }

  private boolean isShort(int row) {
    return isCsv && cells.width(row) < profile.width();
  }

  private boolean addsUp(int place) {
    return IntStream.range(0, cells.width(rows[place]))
        .anyMatch(
            column ->
                profile.kind(column) == CellKind.NUMBER
                    && (addsUp(place, column, false) || addsUp(place, column, true)));
  }

  private boolean addsUp(int place, int column, boolean decimalComma) {
    double total = CellKind.number(cells, rows[place], column, decimalComma);
    double sum = 0;
    for (int above = 0; above < place; above++) {
      double value = CellKind.number(cells, rows[above], column, decimalComma);
      sum += Double.isNaN(value) ? 0 : value;
    }
    // Of a long file only the last rows are at hand, and the total is at least theirs.
    return sum != 0 && (wholeTable ? Math.abs(total / sum - 1) < TOLERANCE : total / sum >= 1);
  }
}
