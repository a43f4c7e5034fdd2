package dev.cortado.dataframe.internal.render.chart;

import dev.cortado.dataframe.internal.base.FrameException;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.Shape;
import java.awt.font.FontRenderContext;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.jfree.chart.ChartUtils;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.LegendItem;
import org.jfree.chart.LegendItemCollection;
import org.jfree.chart.axis.AxisLocation;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.plot.Plot;
import org.jfree.chart.title.LegendTitle;
import org.jfree.chart.title.PaintScaleLegend;
import org.jfree.chart.title.TextTitle;
import org.jfree.chart.title.Title;
import org.jfree.chart.ui.HorizontalAlignment;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.chart.ui.RectangleInsets;
import org.jfree.chart.ui.VerticalAlignment;

/** Draws a chart with JFreeChart, on white, so that it reads on a page of any colour. */
final class Picture {
  static final Color NOTE = new Color(0x6b7078);

  private Picture() {}

  static byte[] png(Grid grid, double scale) {
    requireFonts();
    BufferedImage image =
        new BufferedImage(
            (int) (grid.width() * scale),
            (int) (grid.height() * scale),
            BufferedImage.TYPE_INT_RGB);
    Graphics2D graphics = image.createGraphics();
    graphics.scale(scale, scale);
    chart(grid).draw(graphics, new Rectangle2D.Double(0, 0, grid.width(), grid.height()));
    graphics.dispose();
    try {
      return ChartUtils.encodeAsPNG(image);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A logical font, as only those borrow letters of other scripts from the machine's fonts. */
  static Font font(int style, int size) {
    return new Font(Font.SANS_SERIF, style, size);
  }

  private static void requireFonts() {
    try {
      font(Font.PLAIN, 11).getStringBounds("x", new FontRenderContext(null, true, true));
    } catch (LinkageError | InternalError | RuntimeException e) {
      throw new FrameException(
          "A picture needs fonts, and this machine has none that Java can use."
              + " On Debian or Ubuntu, install fontconfig, libharfbuzz0b and fonts-dejavu-core.",
          e);
    }
  }

  private static JFreeChart chart(Grid grid) {
    Panel first = grid.panels().get(0);
    Plot plot =
        first.title().isEmpty()
            ? PicturePlots.of(first)
            : PicturePlots.grid(grid, panel -> titled(panel, !grid.hasOneLegend()));
    JFreeChart chart = new JFreeChart(null, null, plot, false);
    chart.setBackgroundPaint(Color.WHITE);
    chart.setPadding(new RectangleInsets(8, 4, 4, 8));
    sharpen(chart);
    if (!grid.title().isEmpty()) {
      chart.setTitle(heading(grid.title(), font(Font.BOLD, 14), Color.BLACK));
    }
    for (String note : grid.notes()) {
      chart.addSubtitle(heading(note, font(Font.PLAIN, 11), NOTE));
    }
    if (grid.hasOneLegend()) {
      addKeys(chart, first);
    }
    return chart;
  }

  private static JFreeChart titled(Panel panel, boolean withKeys) {
    JFreeChart chart =
        new JFreeChart(panel.title(), font(Font.BOLD, 12), PicturePlots.of(panel), false);
    chart.setBackgroundPaint(Color.WHITE);
    sharpen(chart);
    if (withKeys) {
      addKeys(chart, panel);
    }
    return chart;
  }

  private static void sharpen(JFreeChart chart) {
    chart.setTextAntiAlias(true);
    chart
        .getRenderingHints()
        .put(RenderingHints.KEY_FRACTIONALMETRICS, RenderingHints.VALUE_FRACTIONALMETRICS_ON);
  }

  private static void addKeys(JFreeChart chart, Panel panel) {
    Legend legend = panel.first().legend();
    LegendItemCollection items = new LegendItemCollection();
    Gradient gradient = legend.gradient();
    if (gradient != null) {
      chart.addSubtitle(gradientKey(legend.title(), gradient));
    } else if (!legend.names().isEmpty()) {
      addHeading(items, legend.title());
      List<String> names = panel.seriesNames();
      for (int series = 0; series < names.size(); series++) {
        items.add(new LegendItem(names.get(series), Color.decode(Legend.color(series))));
      }
    }
    for (Figure figure : panel.figures()) {
      AreaScale areas = figure.areas();
      if (areas != null) {
        addHeading(items, areas.title());
        for (double sample : areas.samples()) {
          Shape dot = PictureMarks.dot(areas.diameter(sample));
          items.add(
              new LegendItem(Figure.cellText(sample), null, null, null, dot, PictureAxes.LINE));
        }
      }
    }
    if (items.getItemCount() > 0) {
      chart.addSubtitle(key(items));
    }
  }

  private static void addHeading(LegendItemCollection items, String title) {
    if (!title.isEmpty()) {
      LegendItem heading = new LegendItem(LabelText.cut(title, 30), Color.WHITE);
      heading.setLabelPaint(NOTE);
      items.add(heading);
    }
  }

  private static TextTitle heading(String text, Font font, Color color) {
    TextTitle title = new TextTitle(text, font);
    title.setPaint(color);
    title.setHorizontalAlignment(HorizontalAlignment.LEFT);
    title.setTextAlignment(HorizontalAlignment.LEFT);
    title.setPadding(0, 8, 3, 0);
    return title;
  }

  private static Title key(LegendItemCollection items) {
    LegendTitle key = new LegendTitle(() -> items);
    key.setItemFont(font(Font.PLAIN, 11));
    key.setItemLabelPadding(new RectangleInsets(1, 3, 1, 2));
    key.setPosition(RectangleEdge.RIGHT);
    key.setVerticalAlignment(VerticalAlignment.TOP);
    return key;
  }

  private static Title gradientKey(String title, Gradient gradient) {
    ValueAxis axis = PictureAxes.of(Axis.of(title, Scale.NUMBER), false);
    axis.setAxisLineVisible(false);
    PaintScaleLegend key = new PaintScaleLegend(new GradientPaints(gradient), axis);
    key.setPosition(RectangleEdge.RIGHT);
    key.setAxisLocation(AxisLocation.BOTTOM_OR_RIGHT);
    key.setStripWidth(12);
    key.setMargin(8, 6, 50, 0);
    return key;
  }
}
