package dev.cortado.dataframe.internal.render.chart;

import static dev.cortado.dataframe.internal.render.chart.FigureBuilder.SERIES;
import static dev.cortado.dataframe.internal.render.chart.FigureBuilder.X;
import static dev.cortado.dataframe.internal.render.chart.FigureBuilder.Y;
import static dev.cortado.dataframe.internal.render.chart.FigureBuilder.number;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;

import dev.cortado.dataframe.internal.exec.QueryExecutor;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** Scatter plots. */
final class Scatters {
  private static final int MOST_NUMBERS_AS_SERIES = 10;

  private Scatters() {}

  static Figure figure(FigureBuilder builder) {
    ChartColumn color = builder.style.color();
    Legend legend = Legend.NONE;
    UnaryOperator<Dataset<Row>> series = rows -> rows.withColumn("series", lit(0));
    if (color != null && needsGradient(builder, color)) {
      series = rows -> rows.withColumn("series", color.position());
    } else if (color != null) {
      Categories colors = Categories.sorted(builder, color, Legend.COLORS.size());
      series = rows -> colors.keep(rows, "series");
      legend = new Legend(color.name(), colors.labels(), null);
    }
    int most = Categories.MOST_NAMED;
    Placement x = Placement.of(builder, builder.request.x(), "x", builder.style.x().log(), most);
    Placement y =
        Placement.of(builder, builder.request.values().get(0), "y", builder.style.y().log(), most);
    List<Row> points = sample(builder, series.andThen(x.place()).andThen(y.place()));

    if (color == null || !legend.equals(Legend.NONE)) {
      List<Mark> marks =
          points.stream().map(p -> Mark.point(p.getInt(0), number(p, 1), number(p, 2))).toList();
      return builder.figure(x.axis(), y.axis(), legend, marks);
    }
    List<Mark> marks =
        points.stream().map(p -> Mark.shaded(number(p, 1), number(p, 2), number(p, 0))).toList();
    return builder.figure(
        x.axis(), y.axis(), Legend.of(color.name(), Gradient.forPoints(marks)), marks);
  }

  private static boolean needsGradient(FigureBuilder builder, ChartColumn color) {
    return color.isNumber()
        && QueryExecutor.take(
                    builder.rows().select(color.key()).distinct(), MOST_NUMBERS_AS_SERIES + 1)
                .size()
            > MOST_NUMBERS_AS_SERIES;
  }

  private static List<Row> sample(
      FigureBuilder builder, Function<Dataset<Row>, Dataset<Row>> place) {
    Dataset<Row> rows = place.apply(builder.rows());
    Column complete = SERIES.isNotNull().and(X.isNotNull()).and(Y.isNotNull());
    Extent extent = Extent.of(rows, X, complete);

    builder.noteLeftOut(extent.leftOut());
    if (extent.drawable() <= Figure.MOST_MARKS) {
      return QueryExecutor.collect(rows.where(complete).select(SERIES, X, Y));
    }
    builder.note("A random sample of %,d of %,d points", Figure.MOST_MARKS, extent.drawable());
    // The filter lets through a few more than are needed, so that only those are sorted.
    double share = 1.2 * Figure.MOST_MARKS / extent.drawable();
    Column lot = col("lot");
    Dataset<Row> drawn =
        place.apply(builder.request.source().rowsWithLots()).where(complete.and(lot.lt(share)));
    return QueryExecutor.take(drawn.select(SERIES, X, Y, lot).orderBy(lot), Figure.MOST_MARKS);
  }
}
