package dev.cortado.dataframe.internal.ops;

import static dev.cortado.dataframe.internal.catalyst.Expressions.derive;
import static dev.cortado.dataframe.internal.catalyst.Expressions.deriveAll;
import static dev.cortado.dataframe.internal.catalyst.Expressions.where;
import static dev.cortado.dataframe.internal.catalyst.Expressions.wherePresent;
import static org.apache.spark.sql.functions.coalesce;
import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.first;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.when;

import dev.cortado.dataframe.internal.base.FrameException;
import dev.cortado.dataframe.internal.catalyst.Operator;
import dev.cortado.dataframe.internal.catalyst.prefix.Running;
import dev.cortado.dataframe.internal.exec.QueryExecutor;
import dev.cortado.dataframe.internal.model.Aggregation;
import dev.cortado.dataframe.internal.model.ColumnExpr;
import dev.cortado.dataframe.internal.model.Field;
import dev.cortado.dataframe.internal.model.LogicalFrame;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/** Making columns from values. Each call runs a job at once, to learn the columns' names. */
public final class Pivots {
  /** What the cells of a crosstab are shares of. */
  public enum Total {
    INDEX,
    COLUMNS,
    ALL
  }

  private Pivots() {}

  public static LogicalFrame pivotTable(
      LogicalFrame frame,
      List<Field> index,
      @Nullable Field columns,
      Field values,
      Reduction reduction,
      @Nullable Object fill) {
    List<Field> keys = columns == null ? index : plus(index, columns);
    List<ColumnExpr> exprs = keys.stream().map(Field::expr).toList();
    LogicalFrame keyed = wherePresent(frame, exprs);
    LogicalFrame cells =
        Operator.aggregate(
            keyed, keys, List.of(reduction.of(values, new WindowOps(keyed, exprs, false))));
    LogicalFrame filled = wherePresent(cells, List.of(cells.expr(keys.size())));
    return columns == null ? filled : spread(filled, index.size(), fill, "pivotTable");
  }

  public static LogicalFrame pivot(LogicalFrame frame, Field index, Field columns, Field values) {
    ColumnExpr value = values.expr();
    LogicalFrame cells =
        Operator.aggregate(
            frame,
            List.of(index, columns),
            List.of(
                Aggregation.of("value", first(value.column()), value),
                Aggregation.of("rows", count(lit(1)))));
    ColumnExpr rows = cells.expr(3);
    List<Row> repeated = QueryExecutor.take(where(cells, rows.column().gt(1), List.of(rows)), 1);
    if (!repeated.isEmpty()) {
      Row row = repeated.get(0);
      throw new FrameException(
          "pivot needs one row for each cell, but %d rows have %s = %s and %s = %s. Use pivotTable,"
                  .formatted(row.getLong(3), index.name(), row.get(0), columns.name(), row.get(1))
              + " which combines them.");
    }
    return spread(cells, 1, null, "pivot");
  }

  public static LogicalFrame crosstab(
      LogicalFrame frame, Field index, Field columns, @Nullable Total total) {
    LogicalFrame cells =
        Operator.aggregate(
            wherePresent(frame, List.of(index.expr(), columns.expr())),
            List.of(index, columns),
            List.of(Aggregation.of("count", count(lit(1)))));
    if (total != null) {
      List<ColumnExpr> keys =
          total == Total.ALL ? List.of() : List.of(cells.expr(total == Total.INDEX ? 0 : 1));
      ColumnExpr times = cells.expr(2);
      ColumnExpr sum = new WindowOps(cells, keys, false).overall(times, Running.Operation.SUM);
      ColumnExpr share = derive(cells, times.column().divide(sum.column()), times, sum);
      cells = cells.with(plus(cells.fields().subList(0, 2), new Field("share", share)));
    }
    return spread(cells, 1, 0, "crosstab");
  }

  /** Widens a frame of {@code keys} index columns, a column of labels and one of values. */
  private static LogicalFrame spread(
      LogicalFrame cells, int keys, @Nullable Object fill, String call) {
    ColumnExpr label = cells.expr(keys);
    ColumnExpr value = cells.expr(keys + 1);
    List<Aggregation> aggregations = new ArrayList<>();
    for (Object each : Collect.labels(cells, cells.fields().get(keys), call)) {
      Column cell =
          first(when(label.column().eqNullSafe(Scalars.column(each)), value.value()), true);
      aggregations.add(
          Aggregation.of(
              Scalars.text(each),
              fill == null ? cell : coalesce(cell, Scalars.column(fill)),
              label,
              value));
    }
    return Operator.aggregate(cells, cells.fields().subList(0, keys), aggregations);
  }

  /** The other columns, and then a true-or-false column for each value of each of the fields. */
  public static LogicalFrame dummies(LogicalFrame frame, List<Field> fields) {
    List<String> names = new ArrayList<>();
    List<Column> tests = new ArrayList<>();
    for (Field field : fields) {
      ColumnExpr expr = field.expr();
      List<?> labels =
          expr.categories().isEmpty()
              ? Collect.labels(wherePresent(frame, List.of(expr)), field, "getDummies")
              : expr.categories();
      for (Object label : labels) {
        names.add(field.name() + "_" + Scalars.text(label));
        tests.add(expr.column().eqNullSafe(Scalars.column(label)));
      }
    }
    List<Field> all = new ArrayList<>(frame.fields());
    all.removeAll(fields);
    all.addAll(LogicalFrame.named(names, deriveAll(frame, tests, frame.exprs())));
    return frame.with(all);
  }

  private static List<Field> plus(List<Field> fields, Field last) {
    List<Field> all = new ArrayList<>(fields);
    all.add(last);
    return all;
  }
}
