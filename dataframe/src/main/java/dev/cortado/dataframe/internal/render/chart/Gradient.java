package dev.cortado.dataframe.internal.render.chart;

import java.util.DoubleSummaryStatistics;
import java.util.List;

/** Colours spread evenly from one value to another. */
record Gradient(double low, double high, List<String> colors) {
  private static final List<String> RISING = List.of("#eef4fa", "#8fbbe0", "#2f6fb0", "#12356b");
  private static final List<String> AROUND_ZERO =
      List.of("#1f5a9e", "#8fbbe0", "#f4f4f2", "#f3b078", "#b4440e");

  /** No end of this one fades into a light or a dark ground, as a lone point would. */
  private static final List<String> VIVID = List.of("#5b4fc4", "#2f9bc1", "#4fb868", "#e8b417");

  static Gradient forCells(List<Mark> marks) {
    Gradient rising = over(marks, RISING);
    double reach = Math.max(-rising.low, rising.high);
    return rising.low < 0 && rising.high > 0 ? new Gradient(-reach, reach, AROUND_ZERO) : rising;
  }

  static Gradient forPoints(List<Mark> marks) {
    return over(marks, VIVID);
  }

  /** The value that the colour at this index stands for. */
  double stop(int index) {
    return low + (high - low) * index / (colors.size() - 1);
  }

  /** Whether a cell of this value is dark enough to need white text. */
  boolean isDark(double value) {
    double share = (value - low) / (high - low);
    return colors.equals(AROUND_ZERO) ? Math.abs(share - 0.5) > 0.36 : share > 0.52;
  }

  private static Gradient over(List<Mark> marks, List<String> colors) {
    DoubleSummaryStatistics values = marks.stream().mapToDouble(Mark::value).summaryStatistics();
    double low = marks.isEmpty() ? 0 : values.getMin();
    double high = values.getMax() > low ? values.getMax() : low + Math.max(1, Math.abs(low));
    return new Gradient(low, high, colors);
  }
}
