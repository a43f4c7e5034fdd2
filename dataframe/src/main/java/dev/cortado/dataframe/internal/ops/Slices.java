package dev.cortado.dataframe.internal.ops;

import static org.apache.spark.sql.functions.bround;
import static org.apache.spark.sql.functions.rand;

import dev.cortado.dataframe.internal.base.FrameException;
import dev.cortado.dataframe.internal.catalyst.ColumnExpr;
import dev.cortado.dataframe.internal.catalyst.LogicalFrame;
import dev.cortado.dataframe.internal.catalyst.Order;
import dev.cortado.dataframe.internal.catalyst.RowSet;
import dev.cortado.dataframe.internal.catalyst.UserColumns;
import java.util.List;

/** Choosing rows by their position. */
public final class Slices {
  private Slices() {}

  /** Python's {@code [from:to]}: a negative position counts from the end. */
  public static LogicalFrame between(LogicalFrame table, long from, long to) {
    if (from >= 0 && to >= 0) {
      return to <= from
          ? table.with(table.rows().slice(table.order(), 0, 0))
          : cut(table, from, to);
    }
    if (from < 0 && (to < 0 || to >= Integer.MAX_VALUE)) {
      LogicalFrame backwards = table.with(table.order().reversed());
      return between(backwards, to < 0 ? -to : 0, -from).with(table.order());
    }
    ColumnExpr position = WindowOps.of(table).position();
    ColumnExpr size = WindowOps.of(table).size();
    return table.where(
        position
            .column()
            .geq(from < 0 ? size.column().plus(from) : from)
            .and(position.column().lt(to < 0 ? size.column().plus(to) : to)),
        List.of(position, size));
  }

  private static LogicalFrame cut(LogicalFrame table, long from, long to) {
    if (to <= RowSet.MOST_SLICED) {
      return table.with(table.rows().slice(table.order(), (int) from, (int) to));
    }
    LogicalFrame enough =
        to < Integer.MAX_VALUE ? table.with(table.rows().atLeast(table.order(), (int) to)) : table;
    ColumnExpr position = WindowOps.of(enough).position();
    return enough.where(position.column().between(from, to - 1), List.of(position));
  }

  public static LogicalFrame head(LogicalFrame table, int rows) {
    return between(table, 0, rows);
  }

  public static LogicalFrame tail(LogicalFrame table, int rows) {
    if (rows <= RowSet.MOST_SLICED) {
      return rows == 0 ? head(table, 0) : between(table, -(long) rows, Long.MAX_VALUE);
    }
    ColumnExpr position = WindowOps.of(table).position();
    ColumnExpr size = WindowOps.of(table).size();
    return table.where(position.column().geq(size.column().minus(rows)), List.of(position, size));
  }

  /** The first rows of each group or, if {@code rows} is negative, all but the last. */
  public static LogicalFrame headOfEach(WindowOps groups, int rows) {
    ColumnExpr number = rows < 0 ? groups.reversed().number() : groups.number();
    return groups
        .table()
        .where(rows < 0 ? number.column().gt(-rows) : number.column().leq(rows), List.of(number));
  }

  public static LogicalFrame sample(LogicalFrame table, int rows, long seed) {
    if (rows < 0) {
      throw new FrameException(
          "sample needs a number of rows that is 0 or more, not " + rows + ".");
    }
    return head(shuffled(table, seed), rows);
  }

  public static LogicalFrame sample(LogicalFrame table, double fraction, long seed) {
    if (!(fraction >= 0 && fraction <= 1)) {
      throw new FrameException(
          "sample needs a fraction from 0 to 1, or a whole number of rows, not " + fraction + ".");
    }
    LogicalFrame shuffled = shuffled(table, seed);
    ColumnExpr position = WindowOps.of(shuffled).position();
    ColumnExpr size = WindowOps.of(shuffled).size();
    return shuffled.where(
        position.column().lt(bround(size.column().multiply(fraction))), List.of(position, size));
  }

  private static LogicalFrame shuffled(LogicalFrame table, long seed) {
    ColumnExpr random = new UserColumns(table).field(rand(seed)).term();
    return table.with(table.order().sortedBy(List.of(Order.Key.of(random, true))));
  }
}
