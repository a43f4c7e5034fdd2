package dev.cortado.dataframe.internal.ops;

import static org.apache.spark.sql.functions.coalesce;
import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.first;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.when;

import dev.cortado.dataframe.internal.base.FrameException;
import dev.cortado.dataframe.internal.catalyst.Aggregation;
import dev.cortado.dataframe.internal.catalyst.ColumnExpr;
import dev.cortado.dataframe.internal.catalyst.LogicalFrame;
import dev.cortado.dataframe.internal.catalyst.NamedColumn;
import dev.cortado.dataframe.internal.catalyst.prefix.Running;
import dev.cortado.dataframe.internal.exec.QueryExecutor;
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
      LogicalFrame table,
      List<NamedColumn> index,
      @Nullable NamedColumn columns,
      NamedColumn values,
      Reduction reduction,
      @Nullable Object fill) {
    List<NamedColumn> keys = columns == null ? index : plus(index, columns);
    List<ColumnExpr> terms = keys.stream().map(NamedColumn::term).toList();
    LogicalFrame keyed = table.wherePresent(terms);
    LogicalFrame cells =
        keyed.aggregate(keys, List.of(reduction.of(values, new WindowOps(keyed, terms, false))));
    LogicalFrame filled = cells.wherePresent(List.of(cells.term(keys.size())));
    return columns == null ? filled : spread(filled, index.size(), fill, "pivotTable");
  }

  public static LogicalFrame pivot(
      LogicalFrame table, NamedColumn index, NamedColumn columns, NamedColumn values) {
    ColumnExpr value = values.term();
    LogicalFrame cells =
        table.aggregate(
            List.of(index, columns),
            List.of(
                Aggregation.of("value", first(value.column()), value),
                Aggregation.of("rows", count(lit(1)))));
    ColumnExpr rows = cells.term(3);
    List<Row> repeated =
        QueryExecutor.take(cells.where(rows.column().gt(1), List.of(rows)).result(), 1);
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
      LogicalFrame table, NamedColumn index, NamedColumn columns, @Nullable Total total) {
    LogicalFrame cells =
        table
            .wherePresent(List.of(index.term(), columns.term()))
            .aggregate(List.of(index, columns), List.of(Aggregation.of("count", count(lit(1)))));
    if (total != null) {
      List<ColumnExpr> keys =
          total == Total.ALL ? List.of() : List.of(cells.term(total == Total.INDEX ? 0 : 1));
      ColumnExpr times = cells.term(2);
      ColumnExpr sum = new WindowOps(cells, keys, false).overall(times, Running.Operation.SUM);
      ColumnExpr share = cells.derive(times.column().divide(sum.column()), times, sum);
      cells = cells.with(plus(cells.fields().subList(0, 2), new NamedColumn("share", share)));
    }
    return spread(cells, 1, 0, "crosstab");
  }

  /** Widens a table of {@code keys} index columns, a column of labels and one of values. */
  private static LogicalFrame spread(
      LogicalFrame cells, int keys, @Nullable Object fill, String call) {
    ColumnExpr label = cells.term(keys);
    ColumnExpr value = cells.term(keys + 1);
    List<Aggregation> measures = new ArrayList<>();
    for (Object each : Collect.labels(cells, cells.fields().get(keys), call)) {
      Column cell =
          first(when(label.column().eqNullSafe(Scalars.column(each)), value.value()), true);
      measures.add(
          Aggregation.of(
              Scalars.text(each),
              fill == null ? cell : coalesce(cell, Scalars.column(fill)),
              label,
              value));
    }
    return cells.aggregate(cells.fields().subList(0, keys), measures);
  }

  /** The other columns, and then a true-or-false column for each value of each of the fields. */
  public static LogicalFrame dummies(LogicalFrame table, List<NamedColumn> fields) {
    List<String> names = new ArrayList<>();
    List<Column> tests = new ArrayList<>();
    for (NamedColumn field : fields) {
      ColumnExpr term = field.term();
      List<?> labels =
          term.categories().isEmpty()
              ? Collect.labels(table.wherePresent(List.of(term)), field, "getDummies")
              : term.categories();
      for (Object label : labels) {
        names.add(field.name() + "_" + Scalars.text(label));
        tests.add(term.column().eqNullSafe(Scalars.column(label)));
      }
    }
    List<NamedColumn> all = new ArrayList<>(table.fields());
    all.removeAll(fields);
    all.addAll(LogicalFrame.named(names, ColumnExpr.all(table.rows(), table.terms(), tests)));
    return table.with(all);
  }

  private static List<NamedColumn> plus(List<NamedColumn> fields, NamedColumn last) {
    List<NamedColumn> all = new ArrayList<>(fields);
    all.add(last);
    return all;
  }
}
