package dev.cortado.dataframe.internal.render.chart;

import java.util.function.Function;

/** The kinds of chart, each with the way that its rows become a figure. */
public enum ChartKind {
  LINE("Line chart", Lines::figure),
  AREA("Area chart", Lines::figure),
  BAR("Bar chart", Bars::figure),
  BARH("Bar chart", Bars::figure),
  SCATTER("Scatter plot", Scatters::figure),
  HIST("Histogram", Histograms::figure),
  BOX("Box plot", Boxes::figure),
  HEATMAP("Heat map", Heatmaps::figure),
  PIE("Pie chart", Pies::figure);

  final String noun;

  @SuppressWarnings("ImmutableEnumChecker") // References to static methods hold no state.
  final Function<FigureBuilder, Figure> reduction;

  ChartKind(String noun, Function<FigureBuilder, Figure> reduction) {
    this.noun = noun;
    this.reduction = reduction;
  }

  /** Whether marks reach from a base to their y, and so can be stacked. */
  public boolean risesFromBase() {
    return this == AREA || this == BAR || this == BARH || this == HIST;
  }

  /** Whether it can share its axes with another chart. */
  public boolean canBeLayered() {
    return this != BARH && canBeFaceted();
  }

  public boolean canBeFaceted() {
    return this != BOX && this != HEATMAP && this != PIE;
  }
}
