package dev.cortado.dataframe.internal.render.chart;

import static org.apache.spark.sql.functions.array;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.posexplode;
import static org.apache.spark.sql.functions.when;

import dev.cortado.dataframe.internal.exec.Caches;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** A figure in the making: the steps that all kinds share, and the notes gathered on the way. */
final class FigureBuilder {
  /** A chart takes several queries, and each would compute a group-by below it again. */
  private static final int MOST_HELD = 5_000;

  static final Column SERIES = col("series");
  static final Column X = col("x");
  static final Column Y = col("y");

  private static final int WIDTH = 640;
  private static final int HEIGHT = 360;
  private static final int ROW_PIXELS = 16;

  final ChartRequest request;
  final ChartStyle style;
  private final Dataset<Row> rows;
  private final List<String> notes = new ArrayList<>();

  /** The source's rows, once for each value column, with {@link #SERIES} and {@link #Y} added. */
  record Series(Dataset<Row> rows, Legend legend) {}

  FigureBuilder(ChartRequest request, ChartStyle style) {
    this.request = request;
    this.style = style;
    this.rows = Caches.heldIfFew(request.source().rows(), MOST_HELD);
  }

  Dataset<Row> rows() {
    return rows;
  }

  /** Splits the rows by the colour column, or else by value column. */
  Series series() {
    ChartColumn color = style.color();
    if (color == null) {
      return seriesOfColumns(Legend.COLORS.size());
    }
    Categories colors = Categories.sorted(this, color, Legend.COLORS.size());
    return new Series(
        colors.keep(rows(), "series").withColumn("y", request.values().get(0).position()),
        new Legend(color.name(), colors.labels(), null));
  }

  Series seriesOfColumns(int most) {
    List<ChartColumn> values = request.values();
    if (values.size() > most) {
      note("The first %,d of %,d columns", most, values.size());
      values = values.subList(0, most);
    }
    if (values.size() == 1) {
      return new Series(
          rows().select(col("*"), lit(0).as("series"), values.get(0).position().as("y")),
          Legend.NONE);
    }
    Column all = array(values.stream().map(ChartColumn::position).toArray(Column[]::new));
    return new Series(
        rows().select(col("*"), posexplode(all).as(new String[] {"series", "y"})),
        new Legend("", LabelText.fit(values.stream().map(ChartColumn::name).toList()), null));
  }

  /** Null where a logarithmic axis has no place for the value. */
  static Column onAxis(Column position, boolean log) {
    return log ? when(position.gt(0), position) : position;
  }

  /** A double that may be null in a row, as NaN. */
  static double number(Row row, int index) {
    return row.isNullAt(index) ? Double.NaN : ((Number) row.get(index)).doubleValue();
  }

  void note(String format, Object... arguments) {
    notes.add(String.format(Locale.ROOT, format, arguments));
  }

  void noteLeftOut(long values) {
    if (values > 0) {
      String why =
          style.x().log() || style.y().log()
              ? "missing, infinite, zero or negative"
              : "missing or infinite";
      note("Not drawn: %,d %s %s", values, why, values == 1 ? "value" : "values");
    }
  }

  Figure figure(Axis x, Axis y, Legend legend, List<Mark> marks) {
    return figure(x, y, legend, marks, List.of());
  }

  Figure figure(Axis x, Axis y, Legend legend, List<Mark> marks, List<Box> boxes) {
    if (boxes.isEmpty() && marks.stream().allMatch(mark -> Double.isNaN(mark.y()))) {
      note("There is nothing to draw");
    }
    int listed = (request.kind() == ChartKind.BARH ? x : y).categories().size();
    int columns = request.kind() == ChartKind.BARH ? 0 : x.categories().size();
    int lines = Math.max(listed, legend.names().size());
    ChartStyle.Pixels size = style.size();
    return new Figure(
        request.kind(),
        LabelText.cut(style.title(), 200),
        List.copyOf(notes),
        x.styled(style.x().label(), style.x().log(), span(marks, Mark::x)),
        y.styled(style.y().label(), style.y().log(), span(marks, Mark::y)),
        legend,
        marks,
        boxes,
        style.stacked(),
        size != null ? size.width() : Math.max(WIDTH, room(columns)),
        size != null ? size.height() : Math.max(HEIGHT, room(lines)));
  }

  /** The pixels that this many labels need. Past the limit only some are written. */
  private static int room(int labels) {
    return labels > Categories.MOST_NAMED ? 0 : labels * ROW_PIXELS + 130;
  }

  private static double span(List<Mark> marks, ToDoubleFunction<Mark> place) {
    DoubleSummaryStatistics places = marks.stream().mapToDouble(place).summaryStatistics();
    return places.getMax() - places.getMin();
  }
}
