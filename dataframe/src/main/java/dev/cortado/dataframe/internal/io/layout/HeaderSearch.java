package dev.cortado.dataframe.internal.io.layout;

import dev.cortado.dataframe.internal.io.cells.Cells;
import dev.cortado.dataframe.internal.io.cells.LineNotice;
import dev.cortado.dataframe.internal.io.files.Notices;
import dev.cortado.dataframe.internal.io.typing.CellKind;
import dev.cortado.dataframe.internal.io.typing.Origin;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Picks the header among the first rows. That is the first row with text, unless a later one that
 * comes before the data is plainly more of a header.
 */
final class HeaderSearch {
  private static final int MOST_TITLES = 100;

  /** A row with more cells than this, right above a fuller one, is a header that has gaps. */
  private static final int MOST_TITLE_CELLS = 8;

  private final Cells cells;
  private final int[] sample;
  private final RowProfile profile;
  private final Origin origin;

  HeaderSearch(Cells cells, int[] sample, RowProfile profile, Origin origin) {
    this.cells = cells;
    this.sample = sample;
    this.profile = profile;
    this.origin = origin;
  }

  /** The header's row. Any doubt about it goes to {@code notices}. */
  int header(LayoutRules rules, List<LineNotice> notices) {
    int top = sample[0];
    int header = rules.skipRows() == null ? find() : top;
    String took = "took this " + origin.unit() + " as the header, ";
    if (header != top) {
      String title = cells.label(top);
      notices.add(
          new LineNotice(
              cells.line(header),
              took
                  + "and skipped what is above it ("
                  + Notices.quote(title)
                  + "). To choose another, add skipRows(n)."));
    }
    if (rules.names().isEmpty() && sample.length > 1 && isData(header)) {
      notices.add(
          new LineNotice(
              cells.line(header),
              took + "though it looks like data. If it is, add header(false) or names(...)."));
    }
    return header;
  }

  /** Where the data starts: below the header, and below any row of units. */
  int firstRowBelow(int header, LayoutRules rules, List<LineNotice> notices) {
    int next = header + 1;
    if (rules.skipRows() != null || next == cells.rows() || !isUnits(next)) {
      return next;
    }
    notices.add(
        new LineNotice(
            cells.line(next),
            "skipped a row of units. To keep it, add skipRows(" + (cells.line(header) - 1) + ")."));
    return next + 1;
  }

  private int find() {
    int best = sample[0];
    if (profile.filled() < 2 || isFullData(best)) {
      return best;
    }
    int fullest = cells.filled(best);
    for (int place = 1; place < Math.min(sample.length, MOST_TITLES); place++) {
      int row = sample[place];
      if (isFullData(row)) {
        // Under a bare title, the names may be numbers.
        return fullest == 1
                && profile.filled() > 2
                && cells.firstFilled(best, 0) == 0
                && place + 1 < sample.length
            ? row
            : best;
      }
      if (!isData(row) && beats(place, best, fullest)) {
        best = row;
      }
      fullest = Math.max(fullest, cells.filled(row));
    }
    return best;
  }

  /** Whether a row holds values like those below it, and not names. */
  private boolean isData(int row) {
    return profile.agreement(cells, row).isData() && !isNumberedHeader(row);
  }

  /** Whether a row gives units, such as kg or [m/s], where those below it have numbers. */
  private boolean isUnits(int row) {
    List<String> texts =
        IntStream.range(0, cells.width(row))
            .mapToObj(column -> cells.string(row, column))
            .filter(text -> !text.isEmpty() && !text.equals("-"))
            .toList();
    RowProfile.Agreement agreement = profile.agreement(cells, row);
    return agreement.words() > 0
        && agreement.matches() == 0
        && !cells.hasLiteral(row)
        && texts.stream().allMatch(FooterWords::isUnit);
  }

  private boolean isFullData(int row) {
    return cells.filled(row) >= profile.filled() && isData(row);
  }

  private boolean beats(int place, int best, int fullest) {
    int row = sample[place];
    int filled = cells.filled(row);
    if (filled * 2 <= profile.filled() || place + 1 == sample.length) {
      return false;
    }
    boolean afterGap = RowProfile.followsGap(cells, row);
    if (!afterGap && cells.filled(best) > MOST_TITLE_CELLS && cells.filled(best) * 2 > filled) {
      return false;
    }
    boolean fitsBetter =
        origin.isCsv()
            && cells.width(row) == profile.width()
            && cells.width(best) != profile.width();
    if (profile.agreement(cells, row).words() * 2 > profile.typedColumns()
        || isNumberedHeader(row)) {
      return filled > fullest
          || (filled >= profile.filled() && (afterGap || fitsBetter) && isData(sample[place + 1]));
    }
    // With only text to go by, a header that lacks a few names must not pass for a title.
    boolean lacksIndexName = cells.firstFilled(best, 0) == 1 && cells.filled(best) == filled - 1;
    boolean aboveAreSparse = fullest * 2 <= Math.min(filled, profile.filled()) && !lacksIndexName;
    return filled > fullest
        && (aboveAreSparse
            || (afterGap && !lacksIndexName && place <= 10)
            || (fitsBetter && place > 1));
  }

  /** Whether a row has years in order, above numbers that are not years. */
  private boolean isNumberedHeader(int row) {
    double[] numbers =
        IntStream.range(0, cells.width(row))
            .mapToDouble(column -> CellKind.number(cells, row, column, false))
            .filter(number -> !Double.isNaN(number))
            .toArray();
    if (numbers.length < 2) {
      return false;
    }
    double direction = Math.signum(numbers[1] - numbers[0]);
    boolean years =
        Arrays.stream(numbers)
            .allMatch(year -> year >= 1800 && year <= 2200 && year == Math.rint(year));
    boolean inOrder =
        IntStream.range(1, numbers.length)
            .allMatch(i -> (numbers[i] - numbers[i - 1]) * direction > 0);
    return years && inOrder && !hasYearsBelow(row);
  }

  /** Columns such as "born" and "died" hold years in every row. */
  private boolean hasYearsBelow(int row) {
    int last = sample[sample.length - 1];
    int other =
        row == last
            ? sample[Math.max(0, sample.length - 2)]
            : sample[(Arrays.binarySearch(sample, row) + sample.length) / 2];
    return IntStream.range(0, cells.width(row))
        .filter(column -> !Double.isNaN(CellKind.number(cells, row, column, false)))
        .mapToDouble(column -> CellKind.number(cells, other, column, false))
        .allMatch(year -> year >= 1800 && year <= 2200);
  }
}
