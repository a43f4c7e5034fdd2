package dev.cortado.kernel.syntax;

/**
 * A position in a cell.
 *
 * @param cell the execution count, or 0 for a cell that has none
 * @param line from 1
 * @param column from 0, an index into {@code text}
 * @param text the whole line
 */
public record SourcePosition(int cell, int line, int column, String text) {
  public String cellName() {
    return cell > 0 ? "Cell [" + cell + "]" : "Cell";
  }

  @Override
  public String toString() {
    return cellName() + ", line " + line;
  }
}
