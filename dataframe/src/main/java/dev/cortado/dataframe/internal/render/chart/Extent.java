package dev.cortado.dataframe.internal.render.chart;

import static dev.cortado.dataframe.internal.render.chart.FigureBuilder.Y;
import static dev.cortado.dataframe.internal.render.chart.FigureBuilder.number;
import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.floor;
import static org.apache.spark.sql.functions.least;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.max;
import static org.apache.spark.sql.functions.min;
import static org.apache.spark.sql.functions.when;

import dev.cortado.dataframe.internal.exec.QueryExecutor;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataTypes;

/** The ranges of a column and of y, and how many rows can be drawn: one pass over the data. */
record Extent(long rows, long drawable, double low, double high, double lowY, double highY) {
  /** 0.3 / 0.1 falls just short of 3, which would put a value on an edge in the bin before. */
  private static final double NUDGE = 1e-9;

  static Extent of(Dataset<Row> rows, Column position, Column isDrawable) {
    Row row =
        QueryExecutor.collect(
                rows.agg(
                    count(lit(1)),
                    count(when(isDrawable, 1)),
                    min(position),
                    max(position),
                    min(Y),
                    max(Y)))
            .get(0);
    return new Extent(
        row.getLong(0),
        row.getLong(1),
        number(row, 2),
        number(row, 3),
        number(row, 4),
        number(row, 5));
  }

  /** Which of some equal bins a position is in. The last one includes its end. */
  static Column bin(Column position, double start, double width, int bins) {
    return least(floor(position.minus(start).divide(width).plus(NUDGE)), lit(bins - 1))
        .cast(DataTypes.IntegerType);
  }

  long leftOut() {
    return rows - drawable;
  }
}
