package dev.cortado.dataframe;

/** How many rows and columns a frame has. */
public record Shape(long rows, int columns) {
  @Override
  public String toString() {
    return "(" + rows + ", " + columns + ")";
  }
}
