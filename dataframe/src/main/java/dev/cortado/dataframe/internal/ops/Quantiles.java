package dev.cortado.dataframe.internal.ops;

import static org.apache.spark.sql.functions.ceil;
import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.floor;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.max;
import static org.apache.spark.sql.functions.min;
import static org.apache.spark.sql.functions.percentile;
import static org.apache.spark.sql.functions.row_number;
import static org.apache.spark.sql.functions.when;
import static org.apache.spark.sql.types.DataTypes.LongType;

import dev.cortado.dataframe.internal.base.FrameException;
import dev.cortado.dataframe.internal.base.Types;
import dev.cortado.dataframe.internal.catalyst.Aggregation;
import dev.cortado.dataframe.internal.catalyst.ColumnExpr;
import dev.cortado.dataframe.internal.catalyst.LogicalFrame;
import dev.cortado.dataframe.internal.catalyst.NamedColumn;
import dev.cortado.dataframe.internal.catalyst.prefix.Running;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.expressions.Window;

/** Exact quantiles of groups, interpolated linearly as in pandas. */
public final class Quantiles {
  private Quantiles() {}

  static void check(double q) {
    if (!(q >= 0 && q <= 1)) {
      throw new FrameException(
          "A quantile lies between 0 and 1, such as 0.95; " + q + " does not.");
    }
  }

  static ColumnExpr input(NamedColumn field) {
    return field.require(
        type -> Types.isArithmetic(type) || Types.isTemporal(type),
        "A median or quantile",
        "numbers");
  }

  /** A row for each group, with quantile {@code q} of each of the fields. */
  public static LogicalFrame ofGroups(Grouping grouping, List<NamedColumn> fields, double q) {
    check(q);
    if (fields.size() == 1
        && grouping.sorted()
        && grouping.periods() == null
        && !grouping.table().rows().isSmall()) {
      return ofCounts(grouping, fields.get(0), q);
    }
    return grouping.aggregate(
        groups -> fields.stream().map(field -> measure(field, q, groups)).toList());
  }

  /** Measured values tend to repeat, so counting them first leaves little to sort. */
  private static LogicalFrame ofCounts(Grouping grouping, NamedColumn field, double q) {
    input(field);
    int keys = grouping.keys().size();
    List<NamedColumn> cells = new ArrayList<>(grouping.keys());
    cells.add(field);
    Aggregation present = Aggregation.of("count", count(field.term().value()), field.term());
    LogicalFrame counts = grouping.members().aggregate(cells, List.of(present));
    ColumnExpr value = counts.term(keys);
    WindowOps groups = new WindowOps(counts, counts.terms().subList(0, keys), false);
    ColumnExpr reached = groups.cumsum(counts.fields().get(keys + 1));
    ColumnExpr size = groups.overall(counts.term(keys + 1), Running.Operation.SUM);
    return counts.aggregate(
        counts.fields().subList(0, keys),
        List.of(pick(new NamedColumn(field.name(), value), q, reached, size)));
  }

  /** Quantile {@code q} of a column, for each of {@code groups}. */
  public static Aggregation measure(NamedColumn field, double q, WindowOps groups) {
    check(q);
    ColumnExpr term = input(field);
    Column value = AsDouble.of(term);
    if (groups.table().rows().isSmall()) {
      return new Aggregation(
          field.name(),
          List.of(term),
          over -> AsDouble.back(over.apply(percentile(value, lit(q))), term.type()));
    }
    // Spark's percentile holds a whole group in memory. A window sorts it, and can spill.
    ColumnExpr reached =
        groups.unorderedWindow(
            LongType, group -> row_number().over(group.orderBy(value.asc_nulls_last())), term);
    ColumnExpr size =
        groups.unorderedWindow(
            LongType,
            group ->
                count(value)
                    .over(
                        group
                            .orderBy(value.asc_nulls_last())
                            .rowsBetween(Window.unboundedPreceding(), Window.unboundedFollowing())),
            term);
    return pick(field, q, reached, size);
  }

  /** The quantile, given how many of a group's {@code size} values have come by each row. */
  private static Aggregation pick(
      NamedColumn field, double q, ColumnExpr reached, ColumnExpr size) {
    Column value = AsDouble.of(field.term());
    Column place = size.column().minus(1).multiply(q);
    return new Aggregation(
        field.name(),
        List.of(field.term(), reached, size),
        over -> {
          Column low = over.apply(min(when(reached.column().gt(floor(place)), value)));
          Column high = over.apply(min(when(reached.column().gt(ceil(place)), value)));
          Column fraction = over.apply(max(place.minus(floor(place))));
          Column between = low.plus(high.minus(low).multiply(fraction));
          return AsDouble.back(when(low.equalTo(high), low).otherwise(between), field.type());
        });
  }
}
