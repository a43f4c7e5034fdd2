package dev.cortado.dataframe.internal.ops;

import static dev.cortado.dataframe.internal.catalyst.Expressions.derive;
import static dev.cortado.dataframe.internal.catalyst.Expressions.where;
import static org.apache.spark.sql.functions.bround;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.rand;
import static org.apache.spark.sql.functions.sqrt;
import static org.apache.spark.sql.functions.xxhash64;

import dev.cortado.dataframe.internal.base.FrameException;
import dev.cortado.dataframe.internal.catalyst.Expressions;
import dev.cortado.dataframe.internal.catalyst.Materialization;
import dev.cortado.dataframe.internal.catalyst.UserColumns;
import dev.cortado.dataframe.internal.model.ColumnExpr;
import dev.cortado.dataframe.internal.model.Field;
import dev.cortado.dataframe.internal.model.LogicalFrame;
import dev.cortado.dataframe.internal.model.Order;
import dev.cortado.dataframe.internal.model.RowSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.apache.spark.sql.Column;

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

  /** The row at a position, which must exist. Runs a job. */
  public static LogicalFrame row(LogicalFrame frame, long position) {
    LogicalFrame row =
        Materialization.cut(
            between(frame, position, position == -1 ? Long.MAX_VALUE : position + 1));
    if (Collect.size(row) == 0) {
      throw new FrameException(
          "There is no position %d: there are %d rows.".formatted(position, Collect.size(frame)));
    }
    return Summaries.across(row);
  }

  /** The labels, and Python's {@code [from:to]} of the other columns. */
  public static LogicalFrame columns(LogicalFrame frame, int from, int to) {
    List<Field> all = frame.values();
    IntUnaryOperator place = at -> at < 0 ? Math.max(0, at + all.size()) : Math.min(at, all.size());
    int start = place.applyAsInt(from);
    return frame.withValues(all.subList(start, Math.max(start, place.applyAsInt(to))));
  }

  /** The column at a position after the labels; a negative one counts from the end. */
  public static Field column(LogicalFrame frame, int position) {
    List<Field> all = frame.values();
    if (position < -all.size() || position >= all.size()) {
      throw new FrameException(
          "There is no column at position %d, from 0, of %s."
              .formatted(position, Field.names(all)));
    }
    return all.get(Math.floorMod(position, all.size()));
  }

  /** The rows at these positions, in turn. Runs a job that counts. */
  public static LogicalFrame take(LogicalFrame frame, List<? extends Number> positions) {
    long size = Collect.size(frame);
    List<Long> places = new ArrayList<>();
    for (Number position : positions) {
      if (!(Scalars.plain(position) instanceof Long place) || place < -size || place >= size) {
        throw new FrameException(
            "There is no position %s: there are %d rows.".formatted(position, size));
      }
      places.add(place < 0 ? place + size : place);
    }
    return LabelSelection.each(frame.labelled(0), places).labelled(frame.labels().size());
  }

  /** Each row, in order, goes to one of the parts, with a chance that follows its weight. */
  public static List<LogicalFrame> randomSplit(LogicalFrame frame, double[] weights, long seed) {
    double total = Arrays.stream(weights).sum();
    if (!(total > 0 && Double.isFinite(total))
        || Arrays.stream(weights).anyMatch(weight -> weight < 0)) {
      throw new FrameException(
          "randomSplit needs weights that are 0 or more, such as 0.8 and 0.2, but got %s."
              .formatted(Arrays.toString(weights)));
    }
    ColumnExpr lot = new UserColumns(frame).field(rand(seed)).expr();
    List<LogicalFrame> parts = new ArrayList<>();
    double reached = 0;
    for (double weight : weights) {
      double from = reached / total;
      reached += weight;
      double to = parts.size() == weights.length - 1 ? 1 : reached / total;
      parts.add(where(frame, lot.column().geq(from).and(lot.column().lt(to)), List.of(lot)));
    }
    return parts;
  }

  /** The row at a position in each group; a negative one counts from the end. */
  public static LogicalFrame nthOfEach(WindowOps groups, int position) {
    ColumnExpr number = position < 0 ? groups.reversed().number() : groups.number();
    return where(
        groups.frame(),
        number.column().equalTo(position < 0 ? -position : position + 1),
        List.of(number));
  }

  public static LogicalFrame tailOfEach(WindowOps groups, int rows) {
    return headOfEach(groups.reversed(), rows).with(groups.frame().order());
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
    ColumnExpr size = WindowOps.of(frame).size();
    Column wanted = bround(size.column().multiply(fraction));
    LogicalFrame shuffled = shuffled(frame, seed);
    // Only rows with a low draw need sorting. With ten deviations to spare, enough have one.
    ColumnExpr draw = shuffled.order().exprs().get(0);
    Column enough = wanted.plus(sqrt(wanted).multiply(10)).plus(100).divide(size.column());
    LogicalFrame low =
        where(shuffled, draw.column().divide(0x1p64).plus(0.5).leq(enough), List.of(draw, size));
    ColumnExpr position = WindowOps.of(low).position();
    return where(low, position.column().lt(wanted), List.of(position, size));
  }

  static LogicalFrame shuffled(LogicalFrame frame, long seed) {
    ColumnExpr place = Expressions.rowNumber(frame);
    ColumnExpr random = derive(frame, xxhash64(lit(seed), place.column()), place);
    return frame.with(frame.order().sortedBy(List.of(Order.Key.of(random, true))));
  }
}
