package dev.cortado.dataframe.internal.io;

import org.jspecify.annotations.Nullable;

/** How to read a workbook. What is not given is found from the sheet. */
public final class ExcelOptions extends TableOptions<ExcelOptions> {
  @Nullable String sheetName;
  @Nullable Integer sheetNumber;

  public ExcelOptions() {}

  /** The sheet of this name. The default is the first visible one. */
  public ExcelOptions sheet(String name) {
    sheetName = name;
    sheetNumber = null;
    return this;
  }

  /** The sheet at this place, counted from 0. */
  public ExcelOptions sheet(int number) {
    requireCount("sheet", number);
    sheetNumber = number;
    sheetName = null;
    return this;
  }

  @Override
  ExcelOptions self() {
    return this;
  }
}
