package dev.cortado.dataframe.internal.io.typing;

/**
 * What kind of file cells come from, as far as that bears on their meaning.
 *
 * @param unit what messages call a place in it
 * @param separator a CSV file's; empty for other formats
 */
public record Origin(String unit, String separator) {
  public static final Origin SHEET = new Origin("row", "");
  public static final Origin JSON = new Origin("record", "");

  public static Origin csv(String separator) {
    return new Origin("line", separator);
  }

  public boolean isCsv() {
    return !separator.isEmpty();
  }

  /** Spreadsheets separate with semicolons where the comma is the decimal mark. */
  boolean favoursDecimalComma() {
    return separator.equals(";");
  }
}
