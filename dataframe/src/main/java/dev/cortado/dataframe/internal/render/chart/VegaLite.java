package dev.cortado.dataframe.internal.render.chart;

import static dev.cortado.dataframe.internal.render.chart.VegaChannels.numberTip;
import static dev.cortado.dataframe.internal.render.chart.VegaChannels.object;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes one figure as Vega-Lite 5. Ground and text colours are left to JupyterLab's theme. */
final class VegaLite {
  /** A grey that reads on both a light and a dark ground. */
  private static final String NEUTRAL = "#8a8f98";

  private final Figure figure;
  private final VegaChannels channels = new VegaChannels();

  VegaLite(Figure figure) {
    this.figure = figure;
  }

  Map<String, Object> specification(String description) {
    Map<String, Object> drawn =
        switch (figure.kind()) {
          case LINE, AREA -> lines();
          case BAR, BARH -> bars();
          case SCATTER -> scatter();
          case HIST -> histogram();
          case BOX -> boxes();
          case HEATMAP -> heatmap();
        };
    Map<String, Object> specification =
        object(
            "$schema", "https://vega.github.io/schema/vega-lite/v5.json",
            "description", LabelText.cut(description, 500),
            "width", figure.width(),
            "height", figure.height(),
            "autosize", object("type", "fit", "contains", "padding"),
            "padding", 10,
            "config", configuration());
    if (!figure.title().isEmpty() || !figure.notes().isEmpty()) {
      specification.put("title", title());
    }
    specification.put("transform", channels.transforms());
    specification.putAll(drawn);
    List<Map<String, Object>> values = new ArrayList<>();
    figure.boxes().forEach(box -> values.add(datum(box)));
    figure.marks().forEach(mark -> values.add(datum(mark)));
    specification.put("data", object("values", values));
    return specification;
  }

  private Map<String, Object> title() {
    if (figure.notes().isEmpty()) {
      return object("text", figure.title());
    }
    // Vega-Lite drops a subtitle that has no title.
    return figure.title().isEmpty()
        ? object("text", figure.notes(), "fontSize", 11, "fontWeight", "normal", "color", NEUTRAL)
        : object("text", figure.title(), "subtitle", figure.notes(), "subtitleFontSize", 11);
  }

  private Map<String, Object> lines() {
    boolean area = figure.kind() == ChartKind.AREA;
    Map<String, Object> encoding = encoding(area);
    Map<String, Object> mark = object("type", "line", "strokeWidth", 1.5, "strokeJoin", "round");
    Map<String, Object> line = object("mark", mark);
    if (area) {
      line = object("mark", object("type", "area", "opacity", 0.8));
      line.put("encoding", object("y2", object("field", "base")));
    }
    // A line has one tooltip for its whole length, so unseen points carry one for each value.
    double opacity = figure.hasDots() && !area ? 1 : 0;
    Map<String, Object> dots =
        object(
            "mark", object("type", "circle", "size", 30, "opacity", opacity),
            "encoding", object("tooltip", tips(area ? "value" : "y")));
    return object("encoding", encoding, "layer", List.of(line, dots));
  }

  private Map<String, Object> bars() {
    boolean lying = figure.kind() == ChartKind.BARH;
    Map<String, Object> upright = encoding(true);
    Map<String, Object> encoding =
        object(
            "x", upright.get(lying ? "y" : "x"),
            "y", upright.get(lying ? "x" : "y"),
            "color", upright.get("color"),
            "tooltip", tips("value"));
    encoding.put(lying ? "x2" : "y2", object("field", "base"));
    if (figure.isDodged()) {
      encoding.put(lying ? "yOffset" : "xOffset", object("field", "series", "type", "ordinal"));
    }
    return object("mark", "bar", "encoding", encoding);
  }

  private Map<String, Object> scatter() {
    Map<String, Object> encoding = encoding(false);
    encoding.put("tooltip", tips("y"));
    double size = figure.pointDiameter() * figure.pointDiameter();
    return object(
        "mark", object("type", "circle", "size", size, "opacity", 0.7), "encoding", encoding);
  }

  private Map<String, Object> histogram() {
    Map<String, Object> encoding = encoding(true);
    List<Object> tips = colorTips();
    tips.add(channels.tip("x", figure.x(), "from"));
    double last = figure.marks().stream().mapToDouble(Mark::xEnd).max().orElse(0);
    tips.add(channels.binEndTip(figure.x(), last));
    tips.add(numberTip("value", figure.y().label()));
    encoding.putAll(
        object("x2", object("field", "xEnd"), "y2", object("field", "base"), "tooltip", tips));
    boolean roomForGaps = figure.marks().size() <= 100 * figure.legend().seriesCount();
    return object(
        "mark", object("type", "rect", "x2Offset", roomForGaps ? -1 : 0), "encoding", encoding);
  }

  private Map<String, Object> boxes() {
    List<Object> tips = new ArrayList<>(List.of(channels.tip("x", figure.x(), figure.x().label())));
    for (String field : List.of("count", "high", "q3", "median", "q1", "low")) {
      tips.add(numberTip(field, field));
    }
    double thickness = Math.min(60, 0.45 * figure.width() / Math.max(1, figure.boxes().size()));
    Map<String, Object> median =
        object("type", "tick", "size", thickness, "thickness", 2, "color", Legend.color(1));
    Map<String, Object> box = object("type", "bar", "size", thickness, "color", Legend.color(0));
    Map<String, Object> outlier = object("type", "point", "size", 20, "color", Legend.color(0));
    return object(
        "encoding",
        object("x", channels.position("x", figure.x(), false, figure.hasFlatLabels())),
        "layer",
        List.of(
            boxPart(object("type", "rule", "color", NEUTRAL), "low", "high", tips),
            boxPart(box, "q1", "q3", tips),
            boxPart(median, "median", null, tips),
            boxPart(outlier, "y", null, tips("y"))));
  }

  /** Boxes and outliers share the data; Vega-Lite skips a datum that lacks a layer's field. */
  private Map<String, Object> boxPart(
      Map<String, Object> mark, String from, @Nullable String to, List<Object> tips) {
    Map<String, Object> encoding =
        object("y", channels.position(from, figure.y(), false, true), "tooltip", tips);
    if (to != null) {
      encoding.put("y2", object("field", to));
    }
    return object("mark", mark, "encoding", encoding);
  }

  private Map<String, Object> heatmap() {
    Map<String, Object> encoding = encoding(false);
    Object color = encoding.remove("color");
    encoding.put("tooltip", tips("y"));
    List<Object> layers = new ArrayList<>();
    layers.add(object("mark", "rect", "encoding", object("color", color)));
    if (figure.hasCellText()) {
      Map<String, Object> ink = object("expr", "datum.dark ? 'white' : 'black'");
      layers.add(
          object(
              "mark", object("type", "text", "color", ink),
              "encoding", object("text", object("field", "text"))));
    }
    return object("encoding", encoding, "layer", layers);
  }

  private Map<String, Object> encoding(boolean fromZero) {
    Map<String, Object> y = channels.position("y", figure.y(), fromZero, true);
    if (fromZero) {
      y.put("stack", null);
    }
    return object(
        "x", channels.position("x", figure.x(), false, figure.hasFlatLabels()),
        "y", y,
        "color", channels.color(figure.legend()));
  }

  private List<Object> tips(String yField) {
    List<Object> tips = new ArrayList<>();
    tips.add(
        channels.tip(
            "x", figure.x(), figure.x().label().isEmpty() ? "column" : figure.x().label()));
    tips.add(channels.tip(yField, figure.y(), figure.y().label()));
    tips.addAll(colorTips());
    return tips;
  }

  private List<Object> colorTips() {
    Legend legend = figure.legend();
    List<Object> tips = new ArrayList<>();
    if (legend.gradient() != null) {
      tips.add(numberTip("value", legend.title()));
    } else if (!legend.names().isEmpty()) {
      String title = legend.title().isEmpty() ? "column" : legend.title();
      tips.add(channels.tip("series", Axis.of(title, legend.names()), title));
    }
    return tips;
  }

  /** Only the fields that this kind reads, since there may be thousands. */
  private Map<String, Object> datum(Mark mark) {
    Map<String, Object> datum = object("x", json(mark.x()), "y", json(mark.y()));
    if (!figure.legend().names().isEmpty()) {
      datum.put("series", mark.series());
    }
    if (figure.kind() == ChartKind.HIST) {
      datum.put("xEnd", json(mark.xEnd()));
    }
    if (figure.kind().risesFromBase()) {
      datum.putAll(object("base", json(mark.base()), "value", json(mark.value())));
    }
    Gradient gradient = figure.legend().gradient();
    if (gradient != null) {
      datum.put("value", json(mark.value()));
      if (figure.kind() == ChartKind.HEATMAP && figure.hasCellText()) {
        datum.put("text", Figure.cellText(mark.value()));
        datum.put("dark", gradient.isDark(mark.value()));
      }
    }
    return datum;
  }

  private static Map<String, Object> datum(Box box) {
    return object(
        "x", box.category(),
        "count", box.count(),
        "low", box.low(),
        "q1", box.q1(),
        "median", box.median(),
        "q3", box.q3(),
        "high", box.high());
  }

  private static @Nullable Object json(double number) {
    if (!Double.isFinite(number)) {
      return null;
    }
    boolean whole = number == Math.rint(number) && Math.abs(number) < 1e15;
    return whole ? (Object) (long) number : (Object) number;
  }

  private static Map<String, Object> configuration() {
    return object(
        "view", object("stroke", null),
        "title", object("anchor", "start", "fontSize", 14, "subtitleColor", NEUTRAL, "offset", 10),
        "legend", object("labelFontSize", 11, "titleFontWeight", "normal", "titleFontSize", 12),
        "axis",
            object(
                "gridColor",
                NEUTRAL,
                "gridOpacity",
                0.2,
                "domainColor",
                NEUTRAL,
                "tickColor",
                NEUTRAL,
                "labelFontSize",
                11,
                "titleFontSize",
                12,
                "titleFontWeight",
                "normal",
                "titlePadding",
                8));
  }
}
