package dev.cortado.dataframe.internal.render.chart;

import static dev.cortado.dataframe.internal.render.chart.FigureBuilder.SERIES;
import static dev.cortado.dataframe.internal.render.chart.FigureBuilder.X;
import static dev.cortado.dataframe.internal.render.chart.FigureBuilder.Y;
import static dev.cortado.dataframe.internal.render.chart.FigureBuilder.number;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.rand;

import dev.cortado.dataframe.internal.exec.QueryExecutor;
import java.util.List;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** Scatter plots. */
final class Scatters {
  private static final int MOST_NUMBERS_AS_SERIES = 10;

  /**
   * Fixed, so that a cell run again draws the same sample; unusual, so that it is not the data's.
   */
  private static final long SEED = 0x5CA77E2L;

  private Scatters() {}

  static Figure figure(FigureBuilder builder) {
    ChartColumn color = builder.style.color();
    Legend legend = Legend.NONE;
    Dataset<Row> rows = builder.rows().withColumn("series", lit(0));
    if (color != null && needsGradient(builder, color)) {
      rows = rows.withColumn("series", color.position());
    } else if (color != null) {
      Categories colors = Categories.sorted(builder, color, Legend.COLORS.size());
      rows = colors.keep(rows, "series");
      legend = new Legend(color.name(), colors.labels(), null);
    }
    int most = Categories.MOST_NAMED;
    Placement x =
        Placement.of(builder, rows, builder.request.x(), "x", builder.style.x().log(), most);
    Placement y =
        Placement.of(
            builder, x.rows(), builder.request.values().get(0), "y", builder.style.y().log(), most);
    List<Row> points = sample(builder, y.rows());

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

  private static List<Row> sample(FigureBuilder builder, Dataset<Row> rows) {
    Column complete = SERIES.isNotNull().and(X.isNotNull()).and(Y.isNotNull());
    Extent extent = Extent.of(rows, X, complete);
    Dataset<Row> points = rows.where(complete).select(SERIES, X, Y);
    builder.noteLeftOut(extent.leftOut());
    if (extent.drawable() <= Figure.MOST_MARKS) {
      return QueryExecutor.collect(points);
    }
    builder.note("A random sample of %,d of %,d points", Figure.MOST_MARKS, extent.drawable());
    // The filter lets through a few more than are needed, so that only those are sorted.
    double share = 1.2 * Figure.MOST_MARKS / extent.drawable();
    Column lot = col("lot");
    return QueryExecutor.take(
        points.withColumn("lot", rand(SEED)).where(lot.lt(share)).orderBy(lot), Figure.MOST_MARKS);
  }
}
