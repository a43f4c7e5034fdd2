package dev.cortado.dataframe.internal.ops;

import static dev.cortado.dataframe.internal.catalyst.Expressions.derive;
import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.dense_rank;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.row_number;
import static org.apache.spark.sql.functions.try_divide;
import static org.apache.spark.sql.functions.when;
import static org.apache.spark.sql.types.DataTypes.DoubleType;
import static org.apache.spark.sql.types.DataTypes.LongType;

import dev.cortado.dataframe.internal.catalyst.prefix.Ranking;
import dev.cortado.dataframe.internal.catalyst.prefix.Running.Operation;
import dev.cortado.dataframe.internal.model.ColumnExpr;
import dev.cortado.dataframe.internal.model.Field;
import dev.cortado.dataframe.internal.model.LogicalFrame;
import dev.cortado.dataframe.internal.model.Order;
import java.util.List;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.expressions.WindowSpec;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DoubleType;

/** {@code rank}, within a frame or each of its groups. */
public final class Ranks {
  private Ranks() {}

  public static ColumnExpr of(
      WindowOps rows, Field field, Ranking.Method method, boolean ascending, boolean asFraction) {
    LogicalFrame frame = rows.frame();
    ColumnExpr input = field.require(WindowOps::isOrdered, "rank", "values that have an order");
    ColumnExpr value = derive(frame, WindowOps.tying(input), input);
    WindowOps sorted = rows.in(frame.order().sortedBy(List.of(Order.Key.of(value, ascending))));
    ColumnExpr rank = inWindow(sorted, value, method, ascending);
    if (!asFraction) {
      return rank;
    }
    ColumnExpr most =
        method == Ranking.Method.DENSE
            ? sorted.overall(rank, Operation.MAX)
            : sorted.overall(derive(frame, value.present().cast(LongType), value), Operation.SUM);
    return derive(frame, try_divide(rank.column(), most.column()), rank, most);
  }

  private static ColumnExpr inWindow(
      WindowOps sorted, ColumnExpr value, Ranking.Method method, boolean ascending) {
    Column key = value.column();
    WindowSpec tied =
        sorted.groups().orderBy(ascending ? key.asc_nulls_last() : key.desc_nulls_last());
    Column lowest = functions.rank().over(tied);
    // The default frame of an ordered window ends with the last of the ties.
    Column highest = count(lit(1)).over(tied);
    return sorted.window(
        DoubleType,
        true,
        rows ->
            when(
                key.isNotNull(),
                switch (method) {
                  case AVERAGE -> highest.plus(lowest).divide(2);
                  case MIN -> lowest;
                  case MAX -> highest;
                  case DENSE -> dense_rank().over(tied);
                  case FIRST -> row_number().over(rows);
                }),
        sorted.scan(key, new Ranking(method)),
        value);
  }

  /**
   * Average ranks in the whole frame. For large data they are looked up, since ranking a second
   * column by sorting would move all rows again, and measured values tend to repeat.
   */
  static ColumnExpr average(LogicalFrame frame, Field field) {
    if (frame.rows().isSmall()) {
      return of(WindowOps.of(frame), field, Ranking.Method.AVERAGE, true, false);
    }
    LogicalFrame counts = Counts.byValue(frame, field);
    ColumnExpr ties = counts.expr(1);
    ColumnExpr highest = WindowOps.of(counts).cumsum(counts.fields().get(1));
    ColumnExpr rank =
        derive(counts, highest.column().minus(ties.column().minus(1).divide(2)), highest, ties);
    return Alignment.lookUp(
            frame, List.of(field), counts, counts.fields().subList(0, 1), List.of(rank))
        .get(0);
  }
}
