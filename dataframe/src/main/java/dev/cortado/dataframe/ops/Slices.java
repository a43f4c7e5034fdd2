package dev.cortado.dataframe.ops;

import static org.apache.spark.sql.functions.bround;
import static org.apache.spark.sql.functions.rand;

import dev.cortado.dataframe.FrameException;
import dev.cortado.dataframe.plan.Order;
import dev.cortado.dataframe.plan.Rows;
import dev.cortado.dataframe.plan.Table;
import dev.cortado.dataframe.plan.Term;
import dev.cortado.dataframe.plan.UserColumns;
import java.util.List;

/** Choosing rows by their position. */
public final class Slices {
  private Slices() {}

  /** Python's {@code [from:to]}: a negative position counts from the end. */
  public static Table between(Table table, long from, long to) {
    if (from >= 0 && to >= 0) {
      return to <= from
          ? table.with(table.rows().slice(table.order(), 0, 0))
          : cut(table, from, to);
    }
    if (from < 0 && (to < 0 || to >= Integer.MAX_VALUE)) {
      Table backwards = table.with(table.order().reversed());
      return between(backwards, to < 0 ? -to : 0, -from).with(table.order());
    }
    Term position = Sequence.of(table).position();
    Term size = Sequence.of(table).size();
    return table.where(
        position
            .column()
            .geq(from < 0 ? size.column().plus(from) : from)
            .and(position.column().lt(to < 0 ? size.column().plus(to) : to)),
        List.of(position, size));
  }

  private static Table cut(Table table, long from, long to) {
    if (to <= Rows.MOST_SLICED) {
      return table.with(table.rows().slice(table.order(), (int) from, (int) to));
    }
    Table enough =
        to < Integer.MAX_VALUE ? table.with(table.rows().atLeast(table.order(), (int) to)) : table;
    Term position = Sequence.of(enough).position();
    return enough.where(position.column().between(from, to - 1), List.of(position));
  }

  public static Table head(Table table, int rows) {
    return between(table, 0, rows);
  }

  public static Table tail(Table table, int rows) {
    if (rows <= Rows.MOST_SLICED) {
      return rows == 0 ? head(table, 0) : between(table, -(long) rows, Long.MAX_VALUE);
    }
    Term position = Sequence.of(table).position();
    Term size = Sequence.of(table).size();
    return table.where(position.column().geq(size.column().minus(rows)), List.of(position, size));
  }

  /** The first rows of each group or, if {@code rows} is negative, all but the last. */
  public static Table headOfEach(Sequence groups, int rows) {
    Term number = rows < 0 ? groups.reversed().number() : groups.number();
    return groups
        .table()
        .where(rows < 0 ? number.column().gt(-rows) : number.column().leq(rows), List.of(number));
  }

  public static Table sample(Table table, int rows, long seed) {
    if (rows < 0) {
      throw new FrameException(
          "sample needs a number of rows that is 0 or more, not " + rows + ".");
    }
    return head(shuffled(table, seed), rows);
  }

  public static Table sample(Table table, double fraction, long seed) {
    if (!(fraction >= 0 && fraction <= 1)) {
      throw new FrameException(
          "sample needs a fraction from 0 to 1, or a whole number of rows, not " + fraction + ".");
    }
    Table shuffled = shuffled(table, seed);
    Term position = Sequence.of(shuffled).position();
    Term size = Sequence.of(shuffled).size();
    return shuffled.where(
        position.column().lt(bround(size.column().multiply(fraction))), List.of(position, size));
  }

  private static Table shuffled(Table table, long seed) {
    Term random = new UserColumns(table).field(rand(seed)).term();
    return table.with(table.order().sortedBy(List.of(Order.Key.of(random, true))));
  }
}
