package dev.cortado.dataframe.internal.io.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cortado.dataframe.internal.io.cells.Cells;
import dev.cortado.dataframe.internal.io.cells.LineNotice;
import dev.cortado.dataframe.internal.io.typing.CellKind;
import dev.cortado.dataframe.internal.store.Cell;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/**
 * Finds the trace of a quote that was meant as text, such as that of {@code 12"}: a quoted value
 * whose lines would each be a whole row without it.
 */
final class SwallowedRows {
  private SwallowedRows() {}

  static Optional<LineNotice> find(Cells cells, Dialect dialect) {
    if (cells.lineCount() == cells.rows()) {
      return Optional.empty();
    }
    String separator = new String(dialect.separator, UTF_8);
    for (int row = 0; row < cells.rows(); row++) {
      for (int column = 0; cells.spansLines(row) && column < cells.width(row); column++) {
        if (holdsRows(cells, row, column, separator)) {
          return Optional.of(
              new LineNotice(
                  cells.line(row),
                  "a value in quotes runs over lines that look like rows. If they are, add quoting(false)."));
        }
      }
    }
    return Optional.empty();
  }

  private static boolean holdsRows(Cells cells, int row, int column, String separator) {
    if (Cell.mark(cells.cell(row, column)) != Cell.QUOTED) {
      return false;
    }
    String value = cells.string(row, column);
    int separators = cells.width(row) - 1;
    if (separators == 0 || StringUtils.countMatches(value, separator) < separators) {
      return false;
    }
    List<String> lines = value.lines().toList();
    int last = lines.size() - 1;
    for (int line = 0; line <= last; line++) {
      int around = (line == 0 ? column : 0) + (line == last ? separators - column : 0);
      if (around + StringUtils.countMatches(lines.get(line), separator) != separators) {
        return false;
      }
    }
    String first = column == 0 ? lines.get(0) : cells.string(row, 0);
    return last > 0
        && CellKind.of(StringUtils.substringBefore(first, separator))
            == CellKind.of(StringUtils.substringBefore(lines.get(last), separator));
  }
}
