package dev.cortado.dataframe.internal.io.excel;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;

/** An open workbook. It belongs to the thread that reads. */
sealed interface Workbook extends Closeable permits XlsxWorkbook, XlsWorkbook {
  /** A tab of the workbook; one that is hidden or holds only a chart is not {@code shown}. */
  record Sheet(String name, boolean shown) {}

  List<Sheet> sheets();

  /** Whether its days count from 1904, as on old Macs. */
  boolean from1904();

  /** Whether {@link SheetOutput} wrote it, and nothing has saved it since. */
  boolean isOurs() throws IOException;

  /** Gives a sheet's rows to {@code cells}, for as long as it wants more. */
  void read(int sheet, SheetCells cells) throws IOException;
}
