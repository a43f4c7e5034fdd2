package dev.cortado.dataframe.internal.ops;

import static org.apache.spark.sql.types.DataTypes.DoubleType;

import dev.cortado.dataframe.internal.base.Types;
import dev.cortado.dataframe.internal.catalyst.ColumnExpr;
import dev.cortado.dataframe.internal.catalyst.LogicalFrame;
import dev.cortado.dataframe.internal.catalyst.Micros;
import dev.cortado.dataframe.internal.catalyst.prefix.Doubles;
import java.util.List;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;

/** Numbers, times and durations as doubles, so that one mean or quantile serves them all. */
final class AsDouble {
  private AsDouble() {}

  /** The values as doubles: times and durations in microseconds. */
  static Column of(ColumnExpr term) {
    DataType type = term.type();
    return (Types.isTemporal(type) ? Micros.of(term.value(), type) : term.value()).cast(DoubleType);
  }

  /** The terms as doubles, ready for passes over them. */
  static Doubles columns(LogicalFrame table, List<ColumnExpr> terms) {
    List<ColumnExpr> reals =
        ColumnExpr.all(table.rows(), terms, terms.stream().map(AsDouble::of).toList());
    return new Doubles(table.numbered("c", reals).unordered());
  }

  /** A statistic of {@link #of} a column of type {@code origin}, in that column's terms. */
  static Column back(Column real, DataType origin) {
    if (Types.isDuration(origin)) {
      return Micros.to(real, DataTypes.createDayTimeIntervalType());
    }
    return Types.isTime(origin) ? Micros.to(real, origin) : real;
  }
}
