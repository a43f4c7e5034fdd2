package dev.cortado.dataframe.internal.render.chart;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.cortado.dataframe.internal.base.FrameException;
import dev.cortado.dataframe.internal.io.files.Destination;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;

/** A computed chart, in each of the forms that it can be shown in. */
public final class Drawing {
  /** Two dots to a pixel look sharp on today's screens. */
  private static final double SHARP = 2;

  private final Grid grid;
  private final String description;

  private Drawing(Grid grid, String description) {
    this.grid = grid;
    this.description = description;
  }

  /** Computes a chart, in a few queries for each layer or subplot. */
  public static Drawing of(List<Layer> layers, boolean subplots, String description) {
    return new Drawing(Grid.of(layers, subplots), description);
  }

  /** A Vega-Lite 5 specification with its data, as maps and lists. */
  public Map<String, Object> vegaLite() {
    return VegaLite.specification(grid, description);
  }

  /**
   * The picture, as sharp as fits in the given size.
   *
   * @throws FrameException if this machine has no fonts
   */
  public byte[] png(int mostBytes) {
    double scale = SHARP;
    byte[] png = Picture.png(grid, scale);
    while (png.length > mostBytes && scale > 0.1) {
      // The size goes by a little less than the area. Aiming low spares a third drawing.
      scale *= Math.min(0.9, 0.9 * Math.pow((double) mostBytes / png.length, 0.7));
      png = Picture.png(grid, scale);
    }
    return png;
  }

  public int width() {
    return grid.width();
  }

  public int height() {
    return grid.height();
  }

  /** What the chart shows, and the notes that are written on it. */
  @Override
  public String toString() {
    return (description + "\n" + String.join("\n", grid.notes())).strip();
  }

  public static void save(Path file, Supplier<Drawing> chart) {
    String name = file.toString().toLowerCase(Locale.ROOT);
    if (name.endsWith(".png")) {
      byte[] png = chart.get().png(Integer.MAX_VALUE);
      Destination.replace(file, out -> out.write(png));
    } else if (name.endsWith(".json")) {
      Map<String, Object> specification = chart.get().vegaLite();
      Destination.replace(file, out -> new ObjectMapper().writeValue(out, specification));
    } else {
      throw new FrameException(
          "Cannot save a chart as " + file + ": end the name in .png, or in .json for Vega-Lite.");
    }
  }
}
