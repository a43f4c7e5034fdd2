package dev.cortado.dataframe.internal.ops;

import static dev.cortado.dataframe.internal.catalyst.Expressions.derive;
import static dev.cortado.dataframe.internal.catalyst.Expressions.deriveAll;
import static dev.cortado.dataframe.internal.catalyst.Expressions.where;
import static dev.cortado.dataframe.internal.catalyst.Expressions.wherePresent;
import static org.apache.spark.sql.functions.least;
import static org.apache.spark.sql.functions.struct;
import static org.apache.spark.sql.functions.when;

import dev.cortado.dataframe.internal.base.FrameException;
import dev.cortado.dataframe.internal.base.Types;
import dev.cortado.dataframe.internal.catalyst.Micros;
import dev.cortado.dataframe.internal.model.ColumnExpr;
import dev.cortado.dataframe.internal.model.Field;
import dev.cortado.dataframe.internal.model.LogicalFrame;
import dev.cortado.dataframe.internal.model.Order;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.commons.collections4.ListUtils;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/**
 * {@code mergeAsof}: each row with the other frame's nearest one. Both are sorted together and
 * filled along, so neither need be sorted beforehand, and no pairs are tried.
 *
 * @param exact whether an equal key matches
 * @param tolerance the farthest that a match may be: a number or a Duration
 */
public record AsOf(Direction direction, boolean exact, @Nullable Object tolerance) {
  /** Where a match is looked for. */
  public enum Direction {
    BACKWARD,
    FORWARD,
    NEAREST
  }

  /** One frame's part: the key to be near in, and those to be equal in. */
  public record Side(LogicalFrame frame, Field on, List<Field> by) {}

  /** The left's rows and columns, with these columns of the right's matching row. */
  public Alignment of(Side left, Side right, List<Field> wanted) {
    left.on.require(
        t -> Types.isNumber(t) || Types.isTemporal(t),
        "A match by the nearest key",
        "numbers or times");
    List<Field> own = new ArrayList<>(left.frame.numbered("c", left.frame.exprs()).fields());
    List<Field> theirs = new ArrayList<>();
    for (int k = 0; k < left.by.size(); k++) {
      own.add(key("by" + k, left, left.by.get(k), right.by.get(k)));
      theirs.add(key("by" + k, right, right.by.get(k), left.by.get(k)));
    }
    own.add(key("on", left, left.on, right.on));
    theirs.add(key("on", right, right.on, left.on));
    theirs.add(new Field("row", packed(right, wanted)));
    LogicalFrame candidates = wherePresent(right.frame, List.of(right.on.expr()));
    LogicalFrame both = Reshaping.concat(List.of(left.frame.with(own), candidates.with(theirs)));

    int width = left.frame.fields().size();
    ColumnExpr row = both.field("row").expr();
    ColumnExpr match = match(both, both.exprs().subList(width, width + left.by.size()), row);
    LogicalFrame result = where(both, row.column().isNull(), List.of(row));
    List<Column> columns =
        IntStream.range(0, wanted.size()).mapToObj(i -> match.column().getField("c" + i)).toList();
    List<Field> found =
        LogicalFrame.named(Field.names(wanted), deriveAll(result, columns, List.of(match)));
    return new Alignment(
        result.with(left.frame.withExprs(both.exprs()).fields()),
        Labels.like(result.with(found), wanted).fields());
  }

  private static ColumnExpr packed(Side right, List<Field> wanted) {
    List<Column> members = new ArrayList<>(List.of(right.on.expr().column().as("on")));
    wanted.forEach(field -> members.add(field.expr().column().as("c" + (members.size() - 1))));
    List<ColumnExpr> inputs = ListUtils.union(Field.exprs(wanted), List.of(right.on.expr()));
    return deriveAll(right.frame, List.of(struct(members.toArray(Column[]::new))), inputs).get(0);
  }

  private ColumnExpr match(LogicalFrame both, List<ColumnExpr> by, ColumnExpr row) {
    ColumnExpr on = both.field("on").expr();
    ColumnExpr isLeft = derive(both, row.column().isNull(), row);
    Function<Boolean, WindowOps> sorted =
        leftLast ->
            new WindowOps(both, by, false)
                .in(
                    both.order()
                        .sortedBy(List.of(Order.Key.of(on, true), Order.Key.of(isLeft, leftLast))));
    ColumnExpr before = direction == Direction.FORWARD ? row : sorted.apply(exact).ffill(row);
    ColumnExpr after = direction == Direction.BACKWARD ? row : sorted.apply(!exact).bfill(row);
    Column behind = distance(on, before);
    Column ahead = distance(on, after);
    Column nearest =
        when(behind.isNull().or(ahead.lt(behind)), after.column()).otherwise(before.column());
    Column allowed = on.present();
    if (tolerance != null) {
      allowed = allowed.and(least(behind, ahead).leq(limit(on.type(), tolerance)));
    }
    return derive(both, when(allowed, nearest), on, before, after);
  }

  private static Column distance(ColumnExpr on, ColumnExpr row) {
    Column other = row.column().getField("on").cast(on.type());
    return functions.abs(
        Types.isTemporal(on.type())
            ? Micros.of(on.column(), on.type()).minus(Micros.of(other, on.type()))
            : on.value().minus(other));
  }

  private static Object limit(DataType key, Object tolerance) {
    Object given = tolerance instanceof String text ? Durations.value(text) : tolerance;
    if (Types.isTemporal(key) ? !(given instanceof Duration) : !(given instanceof Number)) {
      throw new FrameException(
          "The tolerance is a Duration or a text such as \"2s\" for times, and a number for numbers; but got %s."
              .formatted(tolerance));
    }
    return given instanceof Duration length ? length.dividedBy(Duration.ofNanos(1000)) : given;
  }

  private static Field key(String name, Side side, Field own, Field other) {
    return new Field(name, derive(side.frame, Merge.key(own, other), own.expr()));
  }
}
