package dev.cortado.dataframe;

import dev.cortado.dataframe.chart.Plot;
import dev.cortado.dataframe.files.CsvWriteOptions;
import dev.cortado.dataframe.files.ExcelWriteOptions;
import dev.cortado.dataframe.files.FileWriters;
import dev.cortado.dataframe.files.JsonWriteOptions;
import dev.cortado.dataframe.ops.Fetch;
import dev.cortado.dataframe.plan.Once;
import dev.cortado.dataframe.plan.Table;
import dev.cortado.dataframe.udf.Records;
import java.util.List;
import java.util.function.Consumer;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** The ways out of a {@link DataFrame}. Each writer runs jobs, and makes one file. */
public abstract sealed class FrameExports implements Tabular permits FrameStatistics {
  final Table table;
  private final Once<Dataset<Row>> dataset;

  FrameExports(Table table) {
    this.table = table;
    this.dataset = new Once<>(table::result);
  }

  /**
   * The frame as a Dataset, with its rows in order and only its own columns. Runs no job, except
   * for summaries such as {@code describe()}, which are worked out when first needed.
   */
  public Dataset<Row> toDataset() {
    return dataset.get();
  }

  /**
   * A record for each row, its components matched to columns by name. Runs a job, and up to 2
   * million rows or 10 million values reach the driver.
   */
  public <R extends Record> List<R> toList(Class<R> type) {
    return Records.toList(toDataset().schema(), Fetch.rows(table, "toList"), type);
  }

  /** Chooses a chart, as in {@code plot().line("day", "price")}. Runs no job until it is shown. */
  public Plot plot() {
    return new Plot(toFrame());
  }

  /** The frame as CSV text. Runs a job, and all rows reach the driver. */
  public String toCsv() {
    return FileWriters.csvText(table.result());
  }

  /** Writes a CSV file. */
  public void toCsv(String path) {
    toCsv(path, options -> {});
  }

  /** Writes a CSV file, as in {@code toCsv(path, o -> o.sep(";"))}. */
  public void toCsv(String path, Consumer<CsvWriteOptions> options) {
    FileWriters.csv(table.ordered(), path, Operands.configured(new CsvWriteOptions(), options));
  }

  /** Writes a JSON file. */
  public void toJson(String path) {
    toJson(path, options -> {});
  }

  /** Writes a JSON file, with options. */
  public void toJson(String path, Consumer<JsonWriteOptions> options) {
    FileWriters.json(table.ordered(), path, Operands.configured(new JsonWriteOptions(), options));
  }

  /** Writes an Excel workbook. */
  public void toExcel(String path) {
    toExcel(path, options -> {});
  }

  /** Writes an Excel workbook, with options. */
  public void toExcel(String path, Consumer<ExcelWriteOptions> options) {
    FileWriters.excel(table.ordered(), path, Operands.configured(new ExcelWriteOptions(), options));
  }

  /** Writes a Parquet file. */
  public void toParquet(String path) {
    FileWriters.parquet(table.ordered(), path);
  }
}
