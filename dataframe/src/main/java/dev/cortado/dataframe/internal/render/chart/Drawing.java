package dev.cortado.dataframe.internal.render.chart;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.cortado.dataframe.internal.base.FrameException;
import dev.cortado.dataframe.internal.io.files.Destination;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;

/** A computed chart, in each of the forms that it can be shown in. */
public final class Drawing {
  /** Two dots to a pixel look sharp on today's screens. */
  private static final double SHARP = 2;

  private final Figure figure;
  private final String description;

  private Drawing(Figure figure, String description) {
    this.figure = figure;
    this.description = description;
  }

  /** Computes a chart, in a few queries. */
  public static Drawing of(ChartRequest request, ChartStyle style, String description) {
    // Users name the axes as they see them, but a figure has its categories on x even in barh.
    ChartStyle upright =
        request.kind() == ChartKind.BARH ? style.withAxes(style.y(), style.x()) : style;
    return new Drawing(
        request.kind().reduction.apply(new FigureBuilder(request, upright)), description);
  }

  /** A Vega-Lite 5 specification with its data, as maps and lists. */
  public Map<String, Object> vegaLite() {
    return new VegaLite(figure).specification(description);
  }

  /**
   * The picture, as sharp as fits in the given size.
   *
   * @throws FrameException if this machine has no fonts
   */
  public byte[] png(int mostBytes) {
    double scale = SHARP;
    byte[] png = Picture.png(figure, scale);
    while (png.length > mostBytes && scale > 0.1) {
      // The size goes by a little less than the area. Aiming low spares a third drawing.
      scale *= Math.min(0.9, 0.9 * Math.pow((double) mostBytes / png.length, 0.7));
      png = Picture.png(figure, scale);
    }
    return png;
  }

  public int width() {
    return figure.width();
  }

  public int height() {
    return figure.height();
  }

  /** What the chart shows, and the notes that are written on it. */
  @Override
  public String toString() {
    return (description + "\n" + String.join("\n", figure.notes())).strip();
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
