package dev.cortado.dataframe.internal.io.excel;

import static dev.cortado.dataframe.internal.store.Cell.BARE;
import static dev.cortado.dataframe.internal.store.Cell.LITERAL;
import static dev.cortado.dataframe.internal.store.Cell.NATIVE;

import dev.cortado.dataframe.internal.io.cells.PieceCollector;
import dev.cortado.dataframe.internal.io.files.Notices;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellType;
import org.dhatim.fastexcel.reader.Row;
import org.jspecify.annotations.Nullable;

/** Turns the rows of one sheet into cells, to be typed like those of a CSV file. */
final class SheetCells {
  private static final Pattern ERROR =
      Pattern.compile("#(DIV/0!|VALUE!|REF!|NAME\\?|NUM!|NULL!|SPILL!|CALC!)");

  private final PieceCollector collector;
  private final boolean from1904;
  private final boolean exact;
  private final Map<Integer, NumberStyle> styles = new HashMap<>();
  private final Tally errors = new Tally();
  private final Tally unsolved = new Tally();
  private int lastLine;

  private static final class Tally {
    long count;
    String first = "";

    void add(Cell cell) {
      first = count++ == 0 ? cell.getAddress().toString() : first;
    }
  }

  /**
   * Cells for the rows after {@code skipped}.
   *
   * @param exact whether the sheet's text is known to be text, and its empty rows to be rows
   */
  SheetCells(PieceCollector collector, int skipped, boolean from1904, boolean exact) {
    this.collector = collector;
    this.lastLine = skipped;
    this.from1904 = from1904;
    this.exact = exact;
  }

  /** Adds a row, and returns whether it has a value. */
  boolean add(Row row, int line) {
    if (line <= lastLine) {
      return false;
    }
    boolean any = false;
    for (Cell cell : row) {
      String text = cell == null ? null : text(cell);
      if (cell != null && text != null) {
        // Empty rows are kept as far as a value follows them, since skipFooter counts them.
        while (!any && ++lastLine < line) {
          collector.endRow(lastLine);
        }
        any = true;
        collector.put(
            cell.getColumnIndex(),
            text,
            !(cell.getValue() instanceof String) ? NATIVE : exact ? LITERAL : BARE);
      }
    }
    if (!any && exact) {
      any = collector.put(0, "NaN", NATIVE);
      lastLine = line;
    }
    if (any) {
      collector.endRow(line);
    }
    if (collector.isTooSparse()) {
      throw new IllegalStateException("its rows are thousands of columns wide, and nearly empty");
    }
    return any;
  }

  void report(String name, Notices notices) {
    if (errors.count > 0) {
      notices.add(
          "%s: took %s with an error such as #DIV/0! as missing, the first at %s."
              .formatted(name, Notices.count(errors.count, "cell"), errors.first));
    }
    if (unsolved.count > 0) {
      notices.add(
          "%s: took %s with no saved value as missing, the first at %s. Open the workbook in a spreadsheet and save it."
              .formatted(name, Notices.count(unsolved.count, "formula"), unsolved.first));
    }
  }

  private @Nullable String text(Cell cell) {
    Object value = cell.getValue();
    if (value instanceof BigDecimal) {
      int id = Objects.requireNonNullElse(cell.getDataFormatId(), 0);
      return styles
          .computeIfAbsent(id, unused -> NumberStyle.of(id, cell.getDataFormatString()))
          .spell(cell.getRawValue(), from1904);
    }
    if (value instanceof String text) {
      if (cell.getType() != CellType.STRING && ERROR.matcher(text).matches()) {
        errors.add(cell);
        return "#N/A";
      }
      return exact ? Escapes.undo(text) : text.isBlank() ? null : Escapes.undo(text).strip();
    }
    // A formula whose value is empty text has no value either, but is not unsolved.
    if (value == null
        && cell.getType() == CellType.FORMULA
        && (cell.getRawValue() == null || !String.valueOf(cell.getFormula()).contains("\"\""))) {
      unsolved.add(cell);
    }
    return value == null ? null : value.toString();
  }
}
