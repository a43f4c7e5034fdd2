package dev.cortado.dataframe.internal.ops;

import static dev.cortado.dataframe.internal.catalyst.Expressions.derive;
import static org.apache.spark.sql.functions.avg;
import static org.apache.spark.sql.functions.coalesce;
import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.max;
import static org.apache.spark.sql.functions.min;
import static org.apache.spark.sql.functions.percentile;
import static org.apache.spark.sql.functions.stddev_samp;
import static org.apache.spark.sql.functions.sum;
import static org.apache.spark.sql.functions.var_samp;
import static org.apache.spark.sql.functions.when;
import static org.apache.spark.sql.types.DataTypes.DoubleType;

import dev.cortado.dataframe.internal.base.FrameException;
import dev.cortado.dataframe.internal.catalyst.prefix.Moving;
import dev.cortado.dataframe.internal.model.ColumnExpr;
import dev.cortado.dataframe.internal.model.Definition;
import dev.cortado.dataframe.internal.model.Field;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.expressions.WindowSpec;
import org.apache.spark.sql.functions;

/** {@code rolling}: a statistic of the rows around each row. */
public final class MovingWindows {
  /** Spark adds up each row's window afresh, so past this width a scan wins on small data too. */
  private static final int WIDEST_IN_SQL = 64;

  private MovingWindows() {}

  public static ColumnExpr of(WindowOps rows, Field field, Moving moving) {
    ColumnExpr input = field.requireNumbers("rolling");
    Column real = AsDouble.of(input);
    // pandas takes an infinity in a window for a missing value.
    Column value =
        moving.statistic() == Moving.Statistic.COUNT
            ? real
            : when(functions.abs(real).lt(Double.POSITIVE_INFINITY), real);
    if (rows.keys().isEmpty()
        && (moving.lookback() > WindowOps.MOST_BACK || moving.lookahead() > WindowOps.MOST_AHEAD)) {
      throw new FrameException(
          "rolling takes windows of up to %,d rows, or %,d if centred. For more, resample first."
              .formatted(WindowOps.MOST_BACK, 2 * WindowOps.MOST_AHEAD));
    }
    ColumnExpr finite = derive(rows.frame(), value, input);
    boolean wide = moving.lookback() + moving.lookahead() >= WIDEST_IN_SQL;
    return rows.window(
        DoubleType,
        moving.lookahead() > 0,
        all ->
            over(all.rowsBetween(-moving.lookback(), moving.lookahead()), finite.column(), moving),
        new Definition.Scan(finite.column(), rows.frame().order(), moving, wide),
        finite);
  }

  private static Column over(WindowSpec window, Column value, Moving moving) {
    Column result =
        switch (moving.statistic()) {
          case SUM -> coalesce(sum(value).over(window), lit(0.0));
          case MEAN -> avg(value).over(window);
          case MIN -> min(value).over(window);
          case MAX -> max(value).over(window);
          case VAR -> var_samp(value).over(window);
          case STD -> stddev_samp(value).over(window);
          case COUNT -> count(value).over(window);
          case MEDIAN -> percentile(value, lit(0.5)).over(window);
        };
    Column counted = moving.statistic() == Moving.Statistic.COUNT ? lit(1) : value;
    return when(count(counted).over(window).geq(moving.leastValues()), result);
  }
}
