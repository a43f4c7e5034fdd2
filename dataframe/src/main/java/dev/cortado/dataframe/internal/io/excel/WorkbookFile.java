package dev.cortado.dataframe.internal.io.excel;

import dev.cortado.common.Spelling;
import dev.cortado.dataframe.internal.base.FrameException;
import dev.cortado.dataframe.internal.base.IoFailures;
import dev.cortado.dataframe.internal.io.cells.LineNotice;
import dev.cortado.dataframe.internal.io.cells.Piece;
import dev.cortado.dataframe.internal.io.cells.PieceCollector;
import dev.cortado.dataframe.internal.io.files.Format;
import dev.cortado.dataframe.internal.io.files.InputFile;
import dev.cortado.dataframe.internal.io.files.Notices;
import dev.cortado.dataframe.internal.io.files.ReadJob;
import dev.cortado.dataframe.internal.io.layout.Layout;
import dev.cortado.dataframe.internal.io.layout.LayoutRules;
import dev.cortado.dataframe.internal.io.table.Part;
import dev.cortado.dataframe.internal.io.table.TableBuilder;
import dev.cortado.dataframe.internal.io.typing.Origin;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.dhatim.fastexcel.reader.ExcelReaderException;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;
import org.jspecify.annotations.Nullable;

/**
 * Reads one sheet of a workbook into a table: the one named, the one numbered, or else the first
 * that is visible.
 */
public record WorkbookFile(
    @Nullable String sheetName, @Nullable Integer sheetNumber, LayoutRules rules) {
  /** Rows past those wanted that are still read, so that the table can be told from its titles. */
  private static final int SPARE_ROWS = 300;

  /** About what a cell takes in a sheet's XML, which is all that progress has to go by. */
  private static final int BYTES_PER_CELL = 35;

  public void read(InputFile source, TableBuilder table, ReadJob job) throws IOException {
    source.check(Format.EXCEL);
    Path file = source.localFile(job);
    boolean exact = Archive.check(source.name(), file, job);
    PieceCollector collector =
        new PieceCollector(table.drafts(), Objects.requireNonNullElse(rules.skipFooter(), 0));
    String name;
    try (ReadableWorkbook workbook =
        new ReadableWorkbook(file.toFile(), new ReadingOptions(true, false))) {
      Sheet sheet = choose(source.name(), workbook.getSheets().toList(), job);
      name = source.name() + ", sheet " + Notices.literal(sheet.getName());
      SheetCells cells =
          new SheetCells(
              collector,
              Objects.requireNonNullElse(rules.skipRows(), 0),
              workbook.isDate1904(),
              exact);
      collect(sheet, cells, table.rowsWanted(), job);
      cells.report(name, job.notices());
    } catch (ExcelReaderException
        | IllegalStateException
        | IllegalArgumentException
        | IndexOutOfBoundsException
        | NoSuchElementException e) {
      throw new FrameException(
          "%s cannot be read as a workbook (%s). Open it in a spreadsheet, and save it as a plain .xlsx."
              .formatted(source.name(), IoFailures.reason(e)),
          e);
    }
    addPieces(name, collector, table);
  }

  private static void collect(Sheet sheet, SheetCells cells, long wanted, ReadJob job)
      throws IOException {
    job.expect(0);
    try (Stream<Row> stream = sheet.openStream()) {
      int line = 0;
      long filled = 0;
      for (Iterator<Row> rows = stream.iterator();
          filled - SPARE_ROWS < wanted && rows.hasNext(); ) {
        Row row = rows.next();
        // Rows need not state their numbers.
        line = Math.max(line + 1, Math.min(row.getRowNum(), SheetOutput.MOST_ROWS));
        filled += cells.add(row, line) ? 1 : 0;
        job.advance((long) row.getPhysicalCellCount() * BYTES_PER_CELL);
      }
    }
  }

  private void addPieces(String name, PieceCollector collector, TableBuilder table) {
    Part part = null;
    for (Piece piece : collector.pieces()) {
      if (part == null) {
        part =
            layout(name, piece, collector.width())
                .map(layout -> table.start(name, Origin.SHEET, 0, layout, Map.of()))
                .orElse(null);
      }
      if (part != null) {
        table.add(part, piece);
      }
    }
    if (part == null) {
      throw new FrameException(
          name
              + " has no rows"
              + (rules.skipRows() == null
                  ? ". Choose another with sheet."
                  : " after those of skipRows."));
    }
  }

  private Optional<Layout> layout(String name, Piece first, int width) {
    try {
      return Layout.find(first.again().get(), rules, Origin.SHEET, width);
    } catch (LineNotice.Refusal e) {
      throw new FrameException(name + ", row " + e.notice().line() + ": " + e.notice().text());
    }
  }

  private Sheet choose(String name, List<Sheet> sheets, ReadJob job) {
    List<String> names = sheets.stream().map(Sheet::getName).toList();
    if (sheetName != null) {
      if (!names.contains(sheetName)) {
        throw new FrameException(
            name
                + " has no sheet "
                + Notices.literal(sheetName)
                + ". "
                + Spelling.advice(sheetName, names));
      }
      return sheets.get(names.indexOf(sheetName));
    }
    if (sheetNumber != null) {
      if (sheetNumber >= sheets.size()) {
        throw new FrameException(
            "%s has no sheet %s. Counted from 0, it has %s."
                .formatted(name, sheetNumber, list(names)));
      }
      return sheets.get(sheetNumber);
    }
    List<Sheet> visible =
        sheets.stream().filter(sheet -> sheet.getVisibility() == SheetVisibility.VISIBLE).toList();
    Sheet first = (visible.isEmpty() ? sheets : visible).get(0);
    if (visible.size() > 1) {
      job.notices()
          .add(
              "%s: read sheet %s. For another, add sheet with %s."
                  .formatted(
                      name,
                      Notices.literal(first.getName()),
                      list(visible.stream().skip(1).map(Sheet::getName).toList())));
    }
    return first;
  }

  private static String list(List<String> names) {
    return names.stream().limit(10).map(Notices::literal).collect(Collectors.joining(", "))
        + (names.size() > 10 ? "..." : "");
  }
}
