package dev.cortado.dataframe.ops;

import static org.apache.spark.sql.functions.ceil;
import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.floor;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.max;
import static org.apache.spark.sql.functions.percentile;
import static org.apache.spark.sql.functions.row_number;
import static org.apache.spark.sql.functions.when;
import static org.apache.spark.sql.types.DataTypes.LongType;

import dev.cortado.dataframe.FrameException;
import dev.cortado.dataframe.plan.Field;
import dev.cortado.dataframe.plan.Measure;
import dev.cortado.dataframe.plan.Term;
import dev.cortado.dataframe.plan.Types;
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

  static Term input(Field field) {
    return field.require(
        type -> Types.isArithmetic(type) || Types.isTime(type) || Types.isDuration(type),
        "quantile",
        "numbers");
  }

  /** Quantile {@code q} of a column, for each of {@code groups}. */
  public static Measure measure(Field field, double q, Sequence groups) {
    check(q);
    Term term = input(field);
    Column value = Reals.of(term);
    if (groups.table().rows().isSmall()) {
      return new Measure(
          field.name(),
          List.of(term),
          over -> Reals.back(over.apply(percentile(value, lit(q))), term.type()));
    }
    // Spark's percentile holds a whole group in memory. A window sorts it, and can spill.
    Term index =
        groups.unorderedWindow(
            LongType,
            group -> row_number().over(group.orderBy(value.asc_nulls_last())).minus(1),
            term);
    Term size =
        groups.unorderedWindow(
            LongType,
            group ->
                count(value)
                    .over(
                        group
                            .orderBy(value.asc_nulls_last())
                            .rowsBetween(Window.unboundedPreceding(), Window.unboundedFollowing())),
            term);
    Column place = size.column().minus(1).multiply(q);
    return new Measure(
        field.name(),
        List.of(term, index, size),
        over -> {
          Column low = over.apply(max(when(index.column().equalTo(floor(place)), value)));
          Column high = over.apply(max(when(index.column().equalTo(ceil(place)), value)));
          Column fraction = over.apply(max(place.minus(floor(place))));
          Column between = low.plus(high.minus(low).multiply(fraction));
          return Reals.back(when(low.equalTo(high), low).otherwise(between), term.type());
        });
  }
}
