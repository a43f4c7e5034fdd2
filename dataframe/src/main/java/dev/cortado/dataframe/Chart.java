package dev.cortado.dataframe;

import dev.cortado.dataframe.internal.base.FrameException;
import dev.cortado.dataframe.internal.render.SharedSecrets;
import dev.cortado.dataframe.internal.render.chart.ChartColumn;
import dev.cortado.dataframe.internal.render.chart.ChartKind;
import dev.cortado.dataframe.internal.render.chart.ChartRequest;
import dev.cortado.dataframe.internal.render.chart.ChartStyle;
import dev.cortado.dataframe.internal.render.chart.ChartStyle.AxisStyle;
import dev.cortado.dataframe.internal.render.chart.ChartStyle.Pixels;
import dev.cortado.dataframe.internal.render.chart.Drawing;
import java.nio.file.Path;

/**
 * A chart that is not yet computed. It never changes: each call gives a new one.
 *
 * <p>Showing it and {@link #save} run a few Spark jobs over all rows. At most 5,000 marks reach the
 * driver.
 */
public final class Chart {
  private static final int LEAST_PIXELS = 150;
  private static final int MOST_PIXELS = 3000;

  static {
    SharedSecrets.setDrawings(chart -> ((Chart) chart).draw());
  }

  private final ChartRequest request;
  private final ChartStyle style;

  Chart(ChartRequest request) {
    this(request, ChartStyle.PLAIN);
  }

  private Chart(ChartRequest request, ChartStyle style) {
    this.request = request;
    this.style = style;
  }

  public Chart title(String title) {
    return with(
        new ChartStyle(title, style.color(), style.x(), style.y(), style.size(), style.stacked()));
  }

  /** A colour for each value of the column; in a scatter plot, many numbers give a gradient. */
  public Chart color(String column) {
    ChartColumn field = request.source().field(column);
    if (request.kind() == ChartKind.HEATMAP) {
      throw new FrameException("A heat map's colour is its value: use heatmap(x, y, value).");
    }
    if (request.kind() == ChartKind.BOX && request.by() != null && !request.x().equals(field)) {
      throw new FrameException(
          "These boxes are split by \"%s\" already, and cannot also be by \"%s\". Assign a column that joins the two."
              .formatted(request.x().name(), column));
    }
    if (request.values().size() > 1) {
      throw new FrameException(
          "The colours already tell the y columns apart. Name one y column to colour by \"%s\"."
              .formatted(column));
    }
    return with(
        new ChartStyle(style.title(), field, style.x(), style.y(), style.size(), style.stacked()));
  }

  /** Labels the horizontal axis. */
  public Chart xLabel(String label) {
    return with(style.withAxes(new AxisStyle(label, style.x().log()), style.y()));
  }

  /** Labels the vertical axis. */
  public Chart yLabel(String label) {
    return with(style.withAxes(style.x(), new AxisStyle(label, style.y().log())));
  }

  /** The size of the whole chart, in pixels. */
  public Chart size(int width, int height) {
    if (Math.min(width, height) < LEAST_PIXELS || Math.max(width, height) > MOST_PIXELS) {
      throw new FrameException(
          "A chart's size is in pixels, from %d to %d each way, such as size(800, 400); not (%d, %d)."
              .formatted(LEAST_PIXELS, MOST_PIXELS, width, height));
    }
    Pixels size = new Pixels(width, height);
    return with(
        new ChartStyle(style.title(), style.color(), style.x(), style.y(), size, style.stacked()));
  }

  /** Makes the horizontal axis logarithmic. Values of zero or less are left out, with a note. */
  public Chart logX() {
    return with(style.withAxes(new AxisStyle(style.x().label(), true), style.y()));
  }

  /** Makes the vertical axis logarithmic. Values of zero or less are left out, with a note. */
  public Chart logY() {
    return with(style.withAxes(style.x(), new AxisStyle(style.y().label(), true)));
  }

  /** Puts the bars of one category on top of each other, and not side by side. */
  public Chart stacked() {
    if (!request.kind().risesFromBase()) {
      throw new FrameException("Only bars, areas and histograms can be stacked.");
    }
    return with(
        new ChartStyle(style.title(), style.color(), style.x(), style.y(), style.size(), true));
  }

  /** Writes a picture if the name ends in .png, or Vega-Lite if it ends in .json. */
  public void save(Path file) {
    Drawing.save(file, this::draw);
  }

  /** As {@link #save(Path)}. */
  public void save(String file) {
    save(Path.of(file));
  }

  @Override
  public String toString() {
    return style.title().isEmpty() ? request.toString() : style.title() + ": " + request;
  }

  private Drawing draw() {
    return Drawing.of(request, style, toString());
  }

  private Chart with(ChartStyle next) {
    return new Chart(request, next);
  }
}
