package dev.cortado.dataframe.internal.ops;

import static dev.cortado.dataframe.internal.catalyst.Expressions.derive;
import static dev.cortado.dataframe.internal.catalyst.Expressions.deriveAll;
import static org.apache.spark.sql.functions.coalesce;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.raise_error;
import static org.apache.spark.sql.functions.sequence;
import static org.apache.spark.sql.functions.when;

import dev.cortado.dataframe.internal.base.Types;
import dev.cortado.dataframe.internal.catalyst.Expressions;
import dev.cortado.dataframe.internal.catalyst.Operator;
import dev.cortado.dataframe.internal.catalyst.prefix.Running;
import dev.cortado.dataframe.internal.model.Aggregation;
import dev.cortado.dataframe.internal.model.ColumnExpr;
import dev.cortado.dataframe.internal.model.Field;
import dev.cortado.dataframe.internal.model.LogicalFrame;
import dev.cortado.dataframe.internal.model.Order;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.functions;

/** The periods of {@code resample}, from the first time's to the last's, empty ones included. */
public record Periods(Frequency frequency, Field time) {
  private static final long MOST_EMPTY = 10_000_000;

  public Periods {
    time.require(Types::isTime, "resample", "dates or times");
  }

  /** Each row's period, as a tick. */
  ColumnExpr of(WindowOps groups) {
    LogicalFrame frame = groups.frame();
    ColumnExpr ticks = derive(frame, frequency.ticks(time.expr()), time.expr());
    Long origin = frequency.fixedOrigin(time.expr());
    if (origin != null) {
      return derive(frame, frequency.period(ticks.column(), lit(origin)), ticks);
    }
    ColumnExpr earliest = groups.overall(ticks, Running.Operation.MIN);
    return derive(
        frame,
        frequency.period(ticks.column(), frequency.origin(earliest.column(), time.expr())),
        ticks,
        earliest);
  }

  /** Labels the periods of an aggregate, whose last key they are, and adds the empty ones. */
  LogicalFrame complete(LogicalFrame groups, int keys, List<Aggregation> aggregations) {
    int at = keys - 1;
    int width = groups.fields().size();
    ColumnExpr period = groups.expr(at);
    ColumnExpr next = new WindowOps(groups, groups.exprs().subList(0, at), false).shift(period, -1);
    List<ColumnExpr> exprs = new ArrayList<>(groups.exprs());
    exprs.add(derive(groups, upTo(period.column(), next.column()), period, next));
    LogicalFrame all = Operator.generate(groups.numbered("c", exprs), width, functions::explode);
    ColumnExpr each = all.expr(width);
    Column occupied = each.column().equalTo(all.expr(at).column());
    List<Column> columns = new ArrayList<>();
    all.exprs().subList(0, at).forEach(key -> columns.add(key.column()));
    columns.add(each.column());
    for (Aggregation aggregation : aggregations) {
      ColumnExpr value = all.expr(columns.size());
      columns.add(
          when(occupied, value.column())
              .otherwise(Scalars.column(aggregation.ofNothing()).cast(value.type())));
    }
    List<ColumnExpr> order = new ArrayList<>(all.exprs().subList(0, at));
    order.add(each);
    List<ColumnExpr> results = new ArrayList<>(deriveAll(all, columns, all.exprs()));
    results.set(at, label(all, each));
    return all.with(LogicalFrame.named(groups.names(), results)).with(Order.unique(order));
  }

  ColumnExpr label(LogicalFrame frame, ColumnExpr period) {
    ColumnExpr label = derive(frame, frequency.label(period.column(), time.type()), period);
    return Expressions.withZone(frame, label, time.expr().ownZone());
  }

  private Column upTo(Column period, Column next) {
    long step = frequency.step();
    Column last = coalesce(next.minus(step), period);
    String refusal =
        "resample would add more than %,d empty periods in a row. Use a longer rule, or drop stray times from \"%s\"."
            .formatted(MOST_EMPTY, time.name());
    return when(last.minus(period).divide(step).gt(MOST_EMPTY), raise_error(lit(refusal)))
        .otherwise(sequence(period, last, lit(step)));
  }
}
