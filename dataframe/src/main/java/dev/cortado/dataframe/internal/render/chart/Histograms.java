package dev.cortado.dataframe.internal.render.chart;

import static dev.cortado.dataframe.internal.render.chart.FigureBuilder.SERIES;
import static dev.cortado.dataframe.internal.render.chart.FigureBuilder.Y;
import static org.apache.spark.sql.functions.log10;

import dev.cortado.dataframe.internal.exec.QueryExecutor;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** Histograms, in two aggregations: one for the range and one for the counts. */
final class Histograms {
  private Histograms() {}

  static Figure figure(FigureBuilder builder) {
    ChartRequest request = builder.request;
    boolean log = builder.style.x().log();
    FigureBuilder.Series series = builder.series();
    Scale scale = request.values().size() == 1 ? request.values().get(0).scale() : Scale.NUMBER;
    // Spark's logarithm of zero or less is null.
    Column position = log ? log10(Y) : Y;
    Extent extent = Extent.of(series.rows(), position, position.isNotNull());
    builder.noteLeftOut(extent.leftOut());

    List<Mark> marks = new ArrayList<>();
    if (extent.drawable() > 0) {
      int asked = Math.min(request.bins(), builder.mostMarks / series.count());
      if (asked < request.bins()) {
        builder.note("%,d bins, the most that fit with so many colours", asked);
      }
      EqualBins bins =
          asked > 0
              ? EqualBins.exactly(asked, extent.low(), extent.high())
              : EqualBins.round(log ? Scale.NUMBER : scale, extent.low(), extent.high());
      Dataset<Row> counts =
          series
              .rows()
              .where(position.isNotNull())
              .groupBy(SERIES, Extent.bin(position, bins.start(), bins.width(), bins.count()))
              .count();
      DoubleUnaryOperator onAxis = edge -> log ? Math.pow(10, edge) : edge;
      for (Row row : QueryExecutor.collect(counts)) {
        double from = onAxis.applyAsDouble(bins.edge(row.getInt(1)));
        double to = onAxis.applyAsDouble(bins.edge(row.getInt(1) + 1));
        double count = FigureBuilder.number(row, 2);
        marks.add(new Mark(row.getInt(0), from, to, 0, count, count, 0));
      }
    }
    return builder.figure(
        Axis.of(request.valueLabel(), scale),
        Axis.of("count", Scale.WHOLE),
        series.legend(),
        Stacks.grounded(Stacks.stack(marks, series.legend()), builder.style.y().log()));
  }
}
