package dev.cortado.dataframe.internal.io.layout;

import dev.cortado.dataframe.internal.io.cells.Cells;
import dev.cortado.dataframe.internal.io.typing.CellKind;
import dev.cortado.dataframe.internal.store.Cell;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** What the rows of a table are like, going by the first of them. */
final class RowProfile {
  private static final int SAMPLE_ROWS = 200;

  /** How a row's cells agree with the columns that hold numbers, dates or booleans. */
  record Agreement(int matches, int words) {
    boolean isData() {
      return matches > words;
    }
  }

  private final int filled;
  private final int width;
  private final CellKind[] kinds;
  private final int typedColumns;

  RowProfile(Cells cells, int[] sample) {
    filled = typical(Arrays.stream(sample).map(cells::filled).toArray());
    width = typical(Arrays.stream(sample).map(cells::width).toArray());
    int[] full = Arrays.stream(sample).filter(row -> cells.filled(row) * 2 > filled).toArray();
    kinds = new CellKind[Arrays.stream(sample).map(cells::width).max().orElse(0)];
    Arrays.setAll(kinds, column -> commonKind(cells, full, column));
    typedColumns = (int) Arrays.stream(kinds).filter(CellKind::isTyped).count();
  }

  /** The first rows that have any text. */
  static int[] sample(Cells cells) {
    return IntStream.range(0, cells.rows())
        .filter(row -> cells.firstFilled(row, 0) >= 0)
        .limit(SAMPLE_ROWS)
        .toArray();
  }

  /** Whether an empty line, or a row of empty cells, lies just above a row. */
  static boolean followsGap(Cells cells, int row) {
    return row > 0 && cells.firstFilled(row - 1, 0) < 0;
  }

  /** How many cells of a usual row have text. */
  int filled() {
    return filled;
  }

  /** How many cells a usual row has. */
  int width() {
    return width;
  }

  int typedColumns() {
    return typedColumns;
  }

  CellKind kind(int column) {
    return column < kinds.length ? kinds[column] : CellKind.WORD;
  }

  Agreement agreement(Cells cells, int row) {
    int matches = 0;
    int words = 0;
    for (int column = 0; column < cells.width(row); column++) {
      CellKind kind = kind(column).isTyped() ? kindAt(cells, row, column) : CellKind.MISSING;
      matches += kind == kind(column) ? 1 : 0;
      words += kind != kind(column) && kind != CellKind.MISSING ? 1 : 0;
    }
    return new Agreement(matches, words);
  }

  private static CellKind kindAt(Cells cells, int row, int column) {
    return Cell.mark(cells.cell(row, column)) == Cell.LITERAL
        ? CellKind.WORD
        : CellKind.of(cells, row, column);
  }

  /** The median by cells and not by rows, so that many short titles cannot outvote a table. */
  private static int typical(int[] counts) {
    Arrays.sort(counts);
    long left = Arrays.stream(counts).asLongStream().sum() / 2;
    for (int count : counts) {
      left -= count;
      if (left < 0) {
        return count;
      }
    }
    return 0;
  }

  private static CellKind commonKind(Cells cells, int[] rows, int column) {
    Map<CellKind, Integer> counts = new HashMap<>();
    for (int row : rows) {
      counts.merge(kindAt(cells, row, column), 1, Integer::sum);
    }
    // One of the words is the column's name.
    int most = Math.max(0, counts.getOrDefault(CellKind.WORD, 0) - 2);
    CellKind common = CellKind.WORD;
    for (CellKind kind : List.of(CellKind.NUMBER, CellKind.DATE, CellKind.BOOLEAN)) {
      if (counts.getOrDefault(kind, 0) > most) {
        most = counts.getOrDefault(kind, 0);
        common = kind;
      }
    }
    return common;
  }
}
