package dev.cortado.dataframe.internal.ops;

import static dev.cortado.dataframe.internal.catalyst.Expressions.deriveAll;
import static org.apache.spark.sql.types.DataTypes.DoubleType;

import dev.cortado.dataframe.internal.base.Types;
import dev.cortado.dataframe.internal.catalyst.Micros;
import dev.cortado.dataframe.internal.exec.statistics.Doubles;
import dev.cortado.dataframe.internal.model.ColumnExpr;
import dev.cortado.dataframe.internal.model.LogicalFrame;
import java.util.List;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;

/** Numbers, times and durations as doubles, so that one mean or quantile serves them all. */
final class AsDouble {
  private AsDouble() {}

  /** The values as doubles: times and durations in microseconds. */
  static Column of(ColumnExpr expr) {
    DataType type = expr.type();
    return (Types.isTemporal(type) ? Micros.of(expr.value(), type) : expr.value()).cast(DoubleType);
  }

  /** The columns as doubles, ready for passes over them. */
  static Doubles columns(LogicalFrame frame, List<ColumnExpr> exprs) {
    List<ColumnExpr> reals = deriveAll(frame, exprs.stream().map(AsDouble::of).toList(), exprs);
    return new Doubles(frame.numbered("c", reals));
  }

  /** A statistic of {@link #of} a column of type {@code origin}, in that column's type. */
  static Column back(Column real, DataType origin) {
    if (Types.isDuration(origin)) {
      return Micros.to(real, DataTypes.createDayTimeIntervalType());
    }
    return Types.isTime(origin) ? Micros.to(real, origin) : real;
  }
}
