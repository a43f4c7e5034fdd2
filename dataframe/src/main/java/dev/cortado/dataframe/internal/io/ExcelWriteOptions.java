package dev.cortado.dataframe.internal.io;

import dev.cortado.dataframe.internal.base.FrameException;

/** How to write a workbook. */
public final class ExcelWriteOptions {
  String sheet = "Sheet1";

  public ExcelWriteOptions() {}

  /** The sheet's name: 1 to 31 characters, none of them {@code \ / ? * [ ] :}. */
  public ExcelWriteOptions sheet(String name) {
    if (!name.matches("(?!')[^\\\\/?*\\[\\]:\\p{Cntrl}]{1,31}(?<!')")) {
      throw new FrameException(
          "Excel cannot name a sheet \""
              + name
              + "\". Use 1 to 31 characters, and none of \\ / ? * [ ] :");
    }
    sheet = name;
    return this;
  }
}
