package dev.cortado.dataframe.internal.render.chart;

import dev.cortado.dataframe.internal.base.FrameException;
import java.nio.file.Path;
import java.util.function.Consumer;

/**
 * A chart that is not yet computed. It never changes: each call gives a new one.
 *
 * <p>Showing it, {@link #draw} and {@link #save} run a few Spark jobs over all rows. At most 5,000
 * marks reach the driver.
 */
public final class Chart {
  private static final int LEAST_PIXELS = 150;
  private static final int MOST_PIXELS = 3000;

  private final Request request;
  private final Style style;

  Chart(Request request) {
    this(request, new Style());
  }

  private Chart(Request request, Style style) {
    this.request = request;
    this.style = style;
  }

  public Chart title(String title) {
    return with(next -> next.title = title);
  }

  /** A colour for each value of the column; in a scatter plot, many numbers give a gradient. */
  public Chart color(String column) {
    Field field = request.source().field(column);
    if (request.kind() == Kind.HEATMAP) {
      throw new FrameException("A heat map's colour is its value: use heatmap(x, y, value).");
    }
    if (request.kind() == Kind.BOX && request.by() != null && !request.x().equals(field)) {
      throw new FrameException(
          "These boxes are split by \"%s\" already, and cannot also be by \"%s\". Assign a column that joins the two."
              .formatted(request.x().name(), column));
    }
    if (request.values().size() > 1) {
      throw new FrameException(
          "The colours already tell the y columns apart. Name one y column to colour by \"%s\"."
              .formatted(column));
    }
    return with(next -> next.color = field);
  }

  /** Labels the horizontal axis. */
  public Chart xLabel(String label) {
    return with(next -> next.xLabel = label);
  }

  /** Labels the vertical axis. */
  public Chart yLabel(String label) {
    return with(next -> next.yLabel = label);
  }

  /** The size of the whole chart, in pixels. */
  public Chart size(int width, int height) {
    if (Math.min(width, height) < LEAST_PIXELS || Math.max(width, height) > MOST_PIXELS) {
      throw new FrameException(
          "A chart's size is in pixels, from %d to %d each way, such as size(800, 400); not (%d, %d)."
              .formatted(LEAST_PIXELS, MOST_PIXELS, width, height));
    }
    return with(
        next -> {
          next.width = width;
          next.height = height;
          next.sized = true;
        });
  }

  /** Makes the horizontal axis logarithmic. Values of zero or less are left out, with a note. */
  public Chart logX() {
    return with(next -> next.logX = true);
  }

  /** Makes the vertical axis logarithmic. Values of zero or less are left out, with a note. */
  public Chart logY() {
    return with(next -> next.logY = true);
  }

  /** Puts the bars of one category on top of each other, and not side by side. */
  public Chart stacked() {
    if (!request.kind().risesFromBase()) {
      throw new FrameException("Only bars, areas and histograms can be stacked.");
    }
    return with(next -> next.stacked = true);
  }

  /** Computes the chart. */
  public Drawing draw() {
    Style upright = request.kind() == Kind.BARH ? style.transposed() : style;
    return new Drawing(request.kind().reduction.apply(new Sketch(request, upright)), toString());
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
    return style.title.isEmpty() ? request.toString() : style.title + ": " + request;
  }

  private Chart with(Consumer<Style> change) {
    Style next = style.copy();
    change.accept(next);
    return new Chart(request, next);
  }
}
