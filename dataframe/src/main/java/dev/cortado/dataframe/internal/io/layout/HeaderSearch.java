package dev.cortado.dataframe.internal.io.layout;

import dev.cortado.dataframe.internal.io.cells.Cells;
import dev.cortado.dataframe.internal.io.cells.Comments;
import dev.cortado.dataframe.internal.io.cells.LineNotice;
import dev.cortado.dataframe.internal.io.files.Notices;
import dev.cortado.dataframe.internal.io.typing.CellKind;
import dev.cortado.dataframe.internal.io.typing.Origin;
import dev.cortado.dataframe.internal.store.Cell;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Picks the header among the first rows. That is the first row with text, unless it could not name
 * the columns and a later one, before the data, could.
 *
 * @param sample the first rows that have text and are no comments
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record HeaderSearch(
    Cells cells, int[] sample, RowProfile profile, Origin origin, List<LineNotice> notices) {
  private static final int MOST_TITLES = 100;

  /** The header's row; with {@code search} false, the first that has text. */
  int header(boolean search, boolean named) {
    int top =
        IntStream.iterate(0, row -> row + 1)
            .filter(row -> cells.filled(row) > 0)
            .findFirst()
            .orElseThrow();
    int header = search ? find() : top;
    if (header != top) {
      say(
          header,
          "took this %s as the header, and skipped what is above it (%s). To choose another, add skipRows(n)."
              .formatted(origin.unit(), Notices.quote(cells.label(top))));
    }
    if (!named && sample.length > 1 && isData(header)) {
      say(
          header,
          "took this %s as the header, though it looks like data. If it is, add header(false) or names(...)."
              .formatted(origin.unit()));
    }
    return header;
  }

  /** Where the data starts: below the header, and below any row of units. */
  int firstRowBelow(int header) {
    int row = Arrays.stream(sample).filter(each -> each > header).findFirst().orElse(header);
    if (row > header && isUnits(row)) {
      say(
          row,
          "skipped a row of units. To keep it, add skipRows(%s)."
              .formatted(cells.line(header) - 1));
      return row + 1;
    }
    boolean doubtful =
        isNames(row)
            ? cells.followsGap(row) || profile.agreement(cells, row).words() > 1
            : cells.followsGap(row) && cells.filled(row) > cells.filled(header) && !isData(row);
    if (row > header && doubtful) {
      say(
          row,
          "kept this row as data. If it is the header, add skipRows(%s)."
              .formatted(cells.line(row) - 1));
    }
    return header + 1;
  }

  /** Whether each row starts with a name of its own that the header has no field for, as in R. */
  boolean hasRowNames(int header) {
    int last = cells.width(header);
    int[] rows = Arrays.stream(sample).filter(row -> row > header).toArray();
    // A column of 1,5 and 2,05 with no quotes also has a field too many.
    boolean found =
        origin.isCsv()
            && (Cell.mark(cells.cell(header, 0)) != Cell.BARE || (last > 1 && rows.length > 1))
            && rows.length > 0
            && Arrays.stream(rows)
                .allMatch(
                    row ->
                        cells.width(row) == last + 1 && !cells.string(row, last).matches("|0\\d+"))
            && Arrays.stream(rows).mapToObj(row -> cells.string(row, 0)).distinct().count()
                == rows.length;
    if (found) {
      say(
          header,
          "the header is one field short, so the first column was taken as the rows' names. To name all columns, add skipRows(%s) and names(...)."
              .formatted(cells.line(header)));
    }
    return found;
  }

  private int find() {
    int best = sample[0];
    // A header may look like a comment: "# of items", or "# x,y" as NumPy writes it.
    int above = best - 1;
    while (above > 0 && cells.filled(above) == 0) {
      above--;
    }
    if (above >= 0
        && profile.isComment(cells, above)
        && cells.width(above) == profile.width
        && !isNames(best)) {
      return above;
    }
    if (profile.filled < 2 || isFullData(best)) {
      return best;
    }
    int fullest = cells.filled(best);
    for (int place = 1; place < Math.min(sample.length - 1, MOST_TITLES); place++) {
      int row = sample[place];
      if (isFullData(row)) {
        // Under a bare title, the names may be numbers.
        return fullest == 1 && profile.filled > 2 && cells.firstFilled(best, 0) == 0 ? row : best;
      }
      if (!isData(row) && cells.filled(row) * 2 > profile.filled && outranks(row, best, fullest)) {
        best = row;
      }
      fullest = Math.max(fullest, cells.filled(row));
    }
    return best;
  }

  /** Whether a row must be the header, given the best so far and the most cells above it. */
  private boolean outranks(int row, int best, int fullest) {
    int filled = cells.filled(row);
    if (best > 0 && Comments.isProse(cells, best - 1) && Comments.isProse(cells, best)) {
      return true;
    }
    // pandas leaves each level of an index unnamed. A group's name is above names, not values.
    int unnamed = cells.firstFilled(best, 0);
    boolean lacksIndexName =
        unnamed > 0
            && cells.filled(best) == filled - unnamed
            && (unnamed == 1 || profile.agreement(cells, row).words() == 0);
    if (filled <= fullest || lacksIndexName) {
      return isNames(row) && cells.followsGap(row) && cells.filled(best) > profile.width;
    }
    if (fullest * 2 <= Math.min(filled, profile.filled)) {
      return true;
    }
    boolean fitsBetter =
        origin.isCsv() && cells.width(row) == profile.width && cells.width(best) < profile.width;
    // A header may lack a few names, but hardly those of a quarter of the columns of values.
    boolean lacksNames = profile.agreement(cells, best).words() * 4 <= profile.typedColumns * 3;
    return isNames(row)
        ? cells.followsGap(row) || fitsBetter || lacksNames
        : cells.followsGap(row) && fitsBetter;
  }

  private boolean isNames(int row) {
    return profile.agreement(cells, row).words() * 2 > profile.typedColumns || isYears(row);
  }

  private boolean isData(int row) {
    RowProfile.Agreement agreement = profile.agreement(cells, row);
    return agreement.matches() > agreement.words() && !isYears(row);
  }

  private boolean isFullData(int row) {
    return cells.filled(row) >= profile.filled && isData(row);
  }

  /** Whether most of a row's cells are units above numbers, and none could be a record's own. */
  private boolean isUnits(int row) {
    int balance = 0;
    for (int column = 0; column < cells.width(row); column++) {
      String text = cells.string(row, column);
      if (!text.matches("(?i)-?|units?")) {
        if (!profile.kind(column).isTyped() && !FooterWords.isUnit(text)) {
          return false;
        }
        balance += profile.kind(column).isTyped() && FooterWords.isUnit(text) ? 1 : -1;
      }
    }
    return balance > 0 && profile.agreement(cells, row).matches() == 0 && !cells.hasLiteral(row);
  }

  /** Whether a row has years in order, above numbers that are not, unlike "born" and "died". */
  private boolean isYears(int row) {
    double[] years = numbers(row, row);
    int place = Math.max(0, Arrays.binarySearch(sample, row));
    int other = place + 1 == sample.length ? Math.max(0, place - 1) : (place + sample.length) / 2;
    return years.length > 1
        && Arrays.stream(years).allMatch(HeaderSearch::isYear)
        && IntStream.range(1, years.length)
            .allMatch(i -> (years[i] - years[i - 1]) * (years[1] - years[0]) > 0)
        && !Arrays.stream(numbers(sample[other], row)).allMatch(HeaderSearch::isYear);
  }

  /** A row's numbers, in the columns where another has some. */
  private double[] numbers(int row, int other) {
    return IntStream.range(0, cells.width(other))
        .filter(column -> !Double.isNaN(CellKind.number(cells, other, column, false)))
        .mapToDouble(column -> CellKind.number(cells, row, column, false))
        .toArray();
  }

  private static boolean isYear(double number) {
    return number >= 1800 && number <= 2200 && number == Math.rint(number);
  }

  private void say(int row, String text) {
    notices.add(new LineNotice(cells.line(row), text));
  }
}
