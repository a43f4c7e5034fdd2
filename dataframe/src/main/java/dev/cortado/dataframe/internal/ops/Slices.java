package dev.cortado.dataframe.internal.ops;

import static dev.cortado.dataframe.internal.catalyst.Expressions.derive;
import static dev.cortado.dataframe.internal.catalyst.Expressions.where;
import static org.apache.spark.sql.functions.bround;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.xxhash64;

import dev.cortado.dataframe.internal.base.FrameException;
import dev.cortado.dataframe.internal.catalyst.Expressions;
import dev.cortado.dataframe.internal.model.ColumnExpr;
import dev.cortado.dataframe.internal.model.LogicalFrame;
import dev.cortado.dataframe.internal.model.Order;
import dev.cortado.dataframe.internal.model.RowSet;
import java.util.List;

/** Choosing rows by their position. */
public final class Slices {
  private Slices() {}

  /** Python's {@code [from:to]}: a negative position counts from the end. */
  public static LogicalFrame between(LogicalFrame frame, long from, long to) {
    if (from >= 0 && to >= 0) {
      return to <= from
          ? frame.with(frame.rows().slice(frame.order(), 0, 0))
          : cut(frame, from, to);
    }
    if (from < 0 && (to < 0 || to >= Integer.MAX_VALUE)) {
      LogicalFrame backwards = frame.with(frame.order().reversed());
      return between(backwards, to < 0 ? -to : 0, -from).with(frame.order());
    }
    ColumnExpr position = WindowOps.of(frame).position();
    ColumnExpr size = WindowOps.of(frame).size();
    return where(
        frame,
        position
            .column()
            .geq(from < 0 ? size.column().plus(from) : from)
            .and(position.column().lt(to < 0 ? size.column().plus(to) : to)),
        List.of(position, size));
  }

  private static LogicalFrame cut(LogicalFrame frame, long from, long to) {
    if (to <= RowSet.MOST_SLICED) {
      return frame.with(frame.rows().slice(frame.order(), (int) from, (int) to));
    }
    LogicalFrame enough =
        to < Integer.MAX_VALUE ? frame.with(frame.rows().atLeast(frame.order(), (int) to)) : frame;
    ColumnExpr position = WindowOps.of(enough).position();
    return where(enough, position.column().between(from, to - 1), List.of(position));
  }

  public static LogicalFrame head(LogicalFrame frame, int rows) {
    return between(frame, 0, rows);
  }

  public static LogicalFrame tail(LogicalFrame frame, int rows) {
    if (rows <= RowSet.MOST_SLICED) {
      return rows == 0 ? head(frame, 0) : between(frame, -(long) rows, Long.MAX_VALUE);
    }
    ColumnExpr position = WindowOps.of(frame).position();
    ColumnExpr size = WindowOps.of(frame).size();
    return where(frame, position.column().geq(size.column().minus(rows)), List.of(position, size));
  }

  /** The first rows of each group or, if {@code rows} is negative, all but the last. */
  public static LogicalFrame headOfEach(WindowOps groups, int rows) {
    ColumnExpr number = rows < 0 ? groups.reversed().number() : groups.number();
    return where(
        groups.frame(),
        rows < 0 ? number.column().gt(-rows) : number.column().leq(rows),
        List.of(number));
  }

  public static LogicalFrame sample(LogicalFrame frame, int rows, long seed) {
    if (rows < 0) {
      throw new FrameException(
          "sample needs a number of rows that is 0 or more, not " + rows + ".");
    }
    return head(shuffled(frame, seed), rows);
  }

  public static LogicalFrame sample(LogicalFrame frame, double fraction, long seed) {
    if (!(fraction >= 0 && fraction <= 1)) {
      throw new FrameException(
          "sample needs a fraction from 0 to 1, or a whole number of rows, not " + fraction + ".");
    }
    LogicalFrame shuffled = shuffled(frame, seed);
    ColumnExpr position = WindowOps.of(shuffled).position();
    ColumnExpr size = WindowOps.of(shuffled).size();
    return where(
        shuffled,
        position.column().lt(bround(size.column().multiply(fraction))),
        List.of(position, size));
  }

  private static LogicalFrame shuffled(LogicalFrame frame, long seed) {
    ColumnExpr place = Expressions.rowNumber(frame);
    ColumnExpr random = derive(frame, xxhash64(lit(seed), place.column()), place);
    return frame.with(frame.order().sortedBy(List.of(Order.Key.of(random, true))));
  }
}
