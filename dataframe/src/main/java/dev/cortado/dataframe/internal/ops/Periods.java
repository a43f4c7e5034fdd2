package dev.cortado.dataframe.internal.ops;

import static org.apache.spark.sql.functions.coalesce;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.explode;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.raise_error;
import static org.apache.spark.sql.functions.sequence;
import static org.apache.spark.sql.functions.when;

import dev.cortado.dataframe.internal.base.Types;
import dev.cortado.dataframe.internal.catalyst.Aggregation;
import dev.cortado.dataframe.internal.catalyst.ColumnExpr;
import dev.cortado.dataframe.internal.catalyst.LogicalFrame;
import dev.cortado.dataframe.internal.catalyst.NamedColumn;
import dev.cortado.dataframe.internal.catalyst.Order;
import dev.cortado.dataframe.internal.catalyst.prefix.Running;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.Column;

/** The periods of {@code resample}, from the first time's to the last's, empty ones included. */
public record Periods(Frequency frequency, NamedColumn time) {
  private static final long MOST_EMPTY = 10_000_000;

  public Periods {
    time.require(Types::isTime, "resample", "dates or times");
  }

  /** Each row's period, as a tick. */
  ColumnExpr of(WindowOps groups) {
    LogicalFrame table = groups.table();
    ColumnExpr ticks =
        table.derive(frequency.ticks(time.term().column(), time.type()), time.term());
    if (!frequency.needsOrigin()) {
      return table.derive(frequency.period(ticks.column(), lit(frequency.anchor())), ticks);
    }
    ColumnExpr earliest = groups.overall(ticks, Running.Operation.MIN);
    return table.derive(
        frequency.period(ticks.column(), frequency.origin(earliest.column())), ticks, earliest);
  }

  /** Labels the periods of an aggregate, whose last key they are, and adds the empty ones. */
  LogicalFrame complete(LogicalFrame groups, int keys, List<Aggregation> measures) {
    int at = keys - 1;
    int width = groups.fields().size();
    ColumnExpr period = groups.term(at);
    ColumnExpr next = new WindowOps(groups, groups.terms().subList(0, at), false).shift(period, -1);
    List<ColumnExpr> terms = new ArrayList<>(groups.terms());
    terms.add(groups.derive(upTo(period.column(), next.column()), period, next));
    LogicalFrame all =
        LogicalFrame.of(
            groups.numbered("c", terms).unordered().select(col("*"), explode(col("c" + width))));
    ColumnExpr each = all.term(width + 1);
    Column occupied = each.column().equalTo(all.term(at).column());
    List<Column> columns = new ArrayList<>();
    all.terms().subList(0, at).forEach(key -> columns.add(key.column()));
    columns.add(label(each.column()));
    for (Aggregation measure : measures) {
      ColumnExpr value = all.term(columns.size());
      columns.add(
          when(occupied, value.column()).otherwise(lit(measure.ofNothing()).cast(value.type())));
    }
    List<ColumnExpr> order = new ArrayList<>(all.terms().subList(0, at));
    order.add(each);
    return all.with(
            LogicalFrame.named(groups.names(), ColumnExpr.all(all.rows(), all.terms(), columns)))
        .with(Order.unique(order));
  }

  Column label(Column period) {
    return frequency.label(period, time.type());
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
