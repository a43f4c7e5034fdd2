package dev.cortado.dataframe.internal.render.chart;

import org.jspecify.annotations.Nullable;

/** How a chart looks. A {@link Chart} changes only a fresh copy, before anyone else sees it. */
final class Style {
  String title = "";
  @Nullable Field color;
  @Nullable String xLabel;
  @Nullable String yLabel;
  int width = 640;
  int height = 360;
  boolean sized;
  boolean logX;
  boolean logY;
  boolean stacked;

  Style copy() {
    Style copy = new Style();
    copy.title = title;
    copy.color = color;
    copy.xLabel = xLabel;
    copy.yLabel = yLabel;
    copy.width = width;
    copy.height = height;
    copy.sized = sized;
    copy.logX = logX;
    copy.logY = logY;
    copy.stacked = stacked;
    return copy;
  }

  /** Users name the axes as they see them, but a figure has its categories on x even in barh. */
  Style transposed() {
    Style copy = copy();
    copy.xLabel = yLabel;
    copy.yLabel = xLabel;
    copy.logX = logY;
    copy.logY = logX;
    return copy;
  }
}
