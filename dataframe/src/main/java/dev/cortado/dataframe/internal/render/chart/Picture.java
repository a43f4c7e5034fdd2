package dev.cortado.dataframe.internal.render.chart;

import dev.cortado.dataframe.internal.base.FrameException;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.font.FontRenderContext;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.jfree.chart.ChartUtils;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.LegendItem;
import org.jfree.chart.LegendItemCollection;
import org.jfree.chart.axis.AxisLocation;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.plot.PlotOrientation;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.title.LegendTitle;
import org.jfree.chart.title.PaintScaleLegend;
import org.jfree.chart.title.TextTitle;
import org.jfree.chart.title.Title;
import org.jfree.chart.ui.HorizontalAlignment;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.chart.ui.RectangleInsets;
import org.jfree.chart.ui.VerticalAlignment;

/** Draws a figure with JFreeChart, on white, so that it reads on a page of any colour. */
final class Picture {
  private static final Color GRID = new Color(0xe6e7ea);
  private static final Color NOTE = new Color(0x6b7078);

  private Picture() {}

  static byte[] png(Figure figure, double scale) {
    requireFonts();
    BufferedImage image =
        new BufferedImage(
            (int) (figure.width() * scale),
            (int) (figure.height() * scale),
            BufferedImage.TYPE_INT_RGB);
    Graphics2D graphics = image.createGraphics();
    graphics.scale(scale, scale);
    chart(figure).draw(graphics, new Rectangle2D.Double(0, 0, figure.width(), figure.height()));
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

  private static JFreeChart chart(Figure figure) {
    JFreeChart chart = new JFreeChart(null, null, plot(figure), false);
    chart.setBackgroundPaint(Color.WHITE);
    chart.setPadding(new RectangleInsets(8, 4, 4, 8));
    chart.setTextAntiAlias(true);
    chart
        .getRenderingHints()
        .put(RenderingHints.KEY_FRACTIONALMETRICS, RenderingHints.VALUE_FRACTIONALMETRICS_ON);
    if (!figure.title().isEmpty()) {
      chart.setTitle(heading(figure.title(), font(Font.BOLD, 14), Color.BLACK));
    }
    for (String note : figure.notes()) {
      chart.addSubtitle(heading(note, font(Font.PLAIN, 11), NOTE));
    }
    Legend legend = figure.legend();
    Gradient gradient = legend.gradient();
    if (gradient != null) {
      chart.addSubtitle(gradientKey(legend.title(), gradient));
    } else if (!legend.names().isEmpty()) {
      chart.addSubtitle(seriesKey(legend));
    }
    return chart;
  }

  private static XYPlot plot(Figure figure) {
    boolean lying = figure.kind() == ChartKind.BARH;
    ValueAxis x = PictureAxes.of(figure.x(), false);
    ValueAxis y = PictureAxes.of(figure.y(), figure.kind().risesFromBase());
    x.setVerticalTickLabels(!figure.hasFlatLabels());
    // Categories read from the top down.
    x.setInverted(lying);
    y.setInverted(figure.y().scale() == Scale.CATEGORY);
    XYPlot plot = new XYPlot(null, x, y, null);
    if (lying) {
      plot.setOrientation(PlotOrientation.HORIZONTAL);
      plot.setRangeAxisLocation(AxisLocation.BOTTOM_OR_LEFT);
    }
    plot.setOutlineVisible(false);
    plot.setDomainGridlinesVisible(figure.x().scale() != Scale.CATEGORY);
    plot.setRangeGridlinesVisible(figure.y().scale() != Scale.CATEGORY);
    plot.setDomainGridlinePaint(GRID);
    plot.setRangeGridlinePaint(GRID);
    plot.setDomainGridlineStroke(new BasicStroke(1));
    plot.setRangeGridlineStroke(new BasicStroke(1));
    new PictureMarks(figure, plot).add();
    return plot;
  }

  private static TextTitle heading(String text, Font font, Color color) {
    TextTitle title = new TextTitle(text, font);
    title.setPaint(color);
    title.setHorizontalAlignment(HorizontalAlignment.LEFT);
    title.setTextAlignment(HorizontalAlignment.LEFT);
    title.setPadding(0, 8, 3, 0);
    return title;
  }

  private static Title seriesKey(Legend legend) {
    LegendItemCollection items = new LegendItemCollection();
    if (!legend.title().isEmpty()) {
      LegendItem heading = new LegendItem(LabelText.cut(legend.title(), 30), Color.WHITE);
      heading.setLabelPaint(NOTE);
      items.add(heading);
    }
    for (int series = 0; series < legend.names().size(); series++) {
      items.add(new LegendItem(legend.names().get(series), Color.decode(Legend.color(series))));
    }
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
