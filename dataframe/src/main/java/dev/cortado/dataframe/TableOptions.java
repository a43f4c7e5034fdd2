package dev.cortado.dataframe;

import dev.cortado.dataframe.internal.io.layout.LayoutRules;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The options that reading CSV and Excel have in common: where the table lies.
 *
 * @param <T> the options class itself, so that calls chain
 */
public abstract sealed class TableOptions<T extends TableOptions<T>> extends ColumnOptions<T>
    permits CsvOptions, ExcelOptions {
  private @Nullable Boolean header;
  private List<String> names = List.of();
  private @Nullable Integer skipRows;
  private @Nullable Integer skipFooter;

  TableOptions() {}

  /** Whether a row holds the columns' names. Without one they are {@code 0}, {@code 1}... */
  public T header(boolean present) {
    header = present;
    return self();
  }

  /** The row that holds the names, counted from 0. */
  public T header(int row) {
    requireCount("header", row);
    header = true;
    return skipRows(row);
  }

  /** Names the columns. The first row is then data, unless {@code header(true)} is given too. */
  public T names(String... columns) {
    names = List.of(columns);
    return self();
  }

  /** Skips exactly this many lines at the top, in place of looking for titles. */
  public T skipRows(int lines) {
    requireCount("skipRows", lines);
    skipRows = lines;
    return self();
  }

  /** Skips exactly this many lines at the end, in place of looking for notes and totals. */
  public T skipFooter(int lines) {
    requireCount("skipFooter", lines);
    skipFooter = lines;
    return self();
  }

  LayoutRules layoutRules(boolean findsComments) {
    return new LayoutRules(
        header == null ? names.isEmpty() : header, names, skipRows, skipFooter, findsComments);
  }
}
