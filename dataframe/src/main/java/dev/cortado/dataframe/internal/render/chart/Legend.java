package dev.cortado.dataframe.internal.render.chart;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the colours mean: a name for each series, or a gradient over the marks' values.
 *
 * @param firstColor how many colours the layers below have taken
 */
record Legend(String title, List<String> names, @Nullable Gradient gradient, int firstColor) {
  static final Legend NONE = of("", List.of());

  /** Colours that stay apart on light and on dark ground, the clearest first. */
  static final List<String> COLORS =
      List.of(
          "#3f83c5", "#f08a24", "#3fa66b", "#dc5257", "#9673c9", "#2fb5be", "#d6b220", "#e585b9",
          "#9c7158", "#8b939c", "#a3c8ec", "#f8c58f", "#a2d9a8", "#f2a9ab", "#cbb8e6", "#a0e0e4",
          "#7f8c1f", "#a8307c", "#d3b5a0", "#566273");

  static Legend of(String title, Gradient gradient) {
    return new Legend(title, List.of(), gradient, 0);
  }

  static Legend of(String title, List<String> names) {
    return new Legend(title, names, null, 0);
  }

  static String color(int series) {
    return COLORS.get(series % COLORS.size());
  }

  int seriesCount() {
    return Math.max(1, names.size());
  }
}
