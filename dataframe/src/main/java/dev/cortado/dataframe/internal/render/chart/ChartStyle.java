package dev.cortado.dataframe.internal.render.chart;

import org.jspecify.annotations.Nullable;

/**
 * How a chart looks.
 *
 * @param size null lets the chart grow with its labels
 */
public record ChartStyle(
    String title,
    @Nullable ChartColumn color,
    AxisStyle x,
    AxisStyle y,
    @Nullable Pixels size,
    boolean stacked) {
  public static final ChartStyle PLAIN =
      new ChartStyle("", null, new AxisStyle(null, false), new AxisStyle(null, false), null, false);

  public record AxisStyle(@Nullable String label, boolean log) {}

  public record Pixels(int width, int height) {}

  public ChartStyle withAxes(AxisStyle x, AxisStyle y) {
    return new ChartStyle(title, color, x, y, size, stacked);
  }
}
