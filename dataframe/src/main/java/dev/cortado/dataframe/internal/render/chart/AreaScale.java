package dev.cortado.dataframe.internal.render.chart;

import java.util.List;
import java.util.stream.IntStream;

/** What the sizes of points mean. Their areas are in proportion to their values. */
record AreaScale(String title, double greatest) {
  static final double WIDEST_PIXELS = 26;

  static AreaScale of(String title, List<Mark> marks) {
    return new AreaScale(
        title, marks.stream().mapToDouble(Mark::area).filter(area -> area > 0).max().orElse(1));
  }

  double diameter(double value) {
    return WIDEST_PIXELS * Math.sqrt(value / greatest);
  }

  /** The two to five round values that a legend shows. */
  List<Double> samples() {
    EqualBins steps = new EqualBins(0, EqualBins.roundUp(greatest / 5), 5);
    return IntStream.rangeClosed(1, 5).mapToObj(steps::edge).filter(v -> v <= greatest).toList();
  }
}
