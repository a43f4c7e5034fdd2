package dev.cortado.dataframe.internal.render.chart;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;

/**
 * A chart with nothing left to compute. In {@link ChartKind#BARH}, x is the vertical axis.
 *
 * @param notes what was sampled, summed or left out; they are written under the title
 */
record Figure(
    ChartKind kind,
    String title,
    List<String> notes,
    Axis x,
    Axis y,
    Legend legend,
    List<Mark> marks,
    List<Box> boxes,
    boolean stacked,
    int width,
    int height) {

  /** With this many, an output stays under 1 MB even as Jupyter indents it in a saved notebook. */
  static final int MOST_MARKS = 5000;

  private static final int MARGIN_PIXELS = 130;

  /** Whether some category has several bars, which then stand side by side. */
  boolean isDodged() {
    return (kind == ChartKind.BAR || kind == ChartKind.BARH)
        && !stacked
        && marks.stream().map(Mark::x).distinct().count() < marks.size();
  }

  boolean hasFlatLabels() {
    return kind == ChartKind.BARH || x.fitsFlat(width - MARGIN_PIXELS);
  }

  /** Whether a heat map's cells have room for their values. */
  boolean hasCellText() {
    return x.categories().size() * 40 <= width - MARGIN_PIXELS
        && y.categories().size() * 16 <= height - MARGIN_PIXELS / 2;
  }

  /** Crowded points are drawn smaller, so that their density shows. */
  double pointDiameter() {
    return marks.size() > 1000 ? 3.5 : 6;
  }

  /** Short lines get dots, so that a point between two gaps can be seen. */
  boolean hasDots() {
    return marks.size() <= 40 * legend.seriesCount();
  }

  static String cellText(double value) {
    if (Math.abs(value) >= 1e7 || (value != 0 && Math.abs(value) < 1e-4)) {
      return String.format(Locale.ROOT, "%.1e", value);
    }
    return Math.abs(value) >= 100
        ? Long.toString(Math.round(value))
        : BigDecimal.valueOf(value)
            .round(new MathContext(Math.abs(value) < 1 ? 2 : 3))
            .stripTrailingZeros()
            .toPlainString();
  }
}
