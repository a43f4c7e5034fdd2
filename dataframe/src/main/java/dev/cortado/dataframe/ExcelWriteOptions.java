package dev.cortado.dataframe;

import dev.cortado.dataframe.internal.base.FrameException;
import dev.cortado.dataframe.internal.io.FileWriters;
import dev.cortado.dataframe.internal.io.excel.CellStyle;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** How to write a workbook. */
public final class ExcelWriteOptions {
  private String sheet = "Sheet1";

  ExcelWriteOptions() {}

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

  void write(Dataset<Row> table, String path, List<List<CellStyle>> styles) {
    FileWriters.excel(table, path, sheet, styles);
  }
}
