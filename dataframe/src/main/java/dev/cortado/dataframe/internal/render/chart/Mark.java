package dev.cortado.dataframe.internal.render.chart;

/**
 * One point, bar or cell. A y of NaN is a gap in a line.
 *
 * @param series an index into the legend's names
 * @param xEnd where a bin ends
 * @param base where a bar or an area begins; it ends at y
 * @param value what the mark stands for: the height of a stacked bar, or what a gradient shows
 * @param area what a point's size stands for, if anything
 */
record Mark(int series, double x, double xEnd, double base, double y, double value, double area) {
  static Mark point(int series, double x, double y) {
    return new Mark(series, x, x, 0, y, y, 0);
  }

  static Mark shaded(double x, double y, double value) {
    return new Mark(0, x, x, 0, y, value, 0);
  }

  Mark between(double newBase, double newY) {
    return new Mark(series, x, xEnd, newBase, newY, value, area);
  }

  Mark inSeries(int other) {
    return new Mark(other, x, xEnd, base, y, value, area);
  }

  Mark at(double newX) {
    return new Mark(series, newX, newX, base, y, value, area);
  }
}
