package dev.cortado.dataframe.ops;

import static org.apache.spark.sql.functions.coalesce;
import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.first;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.when;

import dev.cortado.dataframe.FrameException;
import dev.cortado.dataframe.engine.Queries;
import dev.cortado.dataframe.plan.Field;
import dev.cortado.dataframe.plan.Measure;
import dev.cortado.dataframe.plan.Table;
import dev.cortado.dataframe.plan.Term;
import dev.cortado.dataframe.scan.Running;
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

  public static Table pivotTable(
      Table table,
      List<Field> index,
      @Nullable Field columns,
      Field values,
      Reduction reduction,
      @Nullable Object fill) {
    List<Field> keys = columns == null ? index : plus(index, columns);
    List<Term> terms = keys.stream().map(Field::term).toList();
    Table keyed = table.wherePresent(terms);
    Table cells =
        keyed.aggregate(keys, List.of(reduction.of(values, new Sequence(keyed, terms, false))));
    Table filled = cells.wherePresent(List.of(cells.term(keys.size())));
    return columns == null ? filled : spread(filled, index.size(), fill, "pivotTable");
  }

  public static Table pivot(Table table, Field index, Field columns, Field values) {
    Term value = values.term();
    Table cells =
        table.aggregate(
            List.of(index, columns),
            List.of(
                Measure.of("value", first(value.column()), value),
                Measure.of("rows", count(lit(1)))));
    Term rows = cells.term(3);
    List<Row> repeated = Queries.take(cells.where(rows.column().gt(1), List.of(rows)).result(), 1);
    if (!repeated.isEmpty()) {
      Row row = repeated.get(0);
      throw new FrameException(
          "pivot needs one row for each cell, but %d rows have %s = %s and %s = %s. Use pivotTable,"
                  .formatted(row.getLong(3), index.name(), row.get(0), columns.name(), row.get(1))
              + " which combines them.");
    }
    return spread(cells, 1, null, "pivot");
  }

  public static Table crosstab(Table table, Field index, Field columns, @Nullable Total total) {
    Table cells =
        table
            .wherePresent(List.of(index.term(), columns.term()))
            .aggregate(List.of(index, columns), List.of(Measure.of("count", count(lit(1)))));
    if (total != null) {
      List<Term> keys =
          total == Total.ALL ? List.of() : List.of(cells.term(total == Total.INDEX ? 0 : 1));
      Term times = cells.term(2);
      Term sum = new Sequence(cells, keys, false).overall(times, Running.Operation.SUM);
      Term share = cells.derive(times.column().divide(sum.column()), times, sum);
      cells = cells.with(plus(cells.fields().subList(0, 2), new Field("share", share)));
    }
    return spread(cells, 1, 0, "crosstab");
  }

  /** Widens a table of {@code keys} index columns, a column of labels and one of values. */
  private static Table spread(Table cells, int keys, @Nullable Object fill, String call) {
    Term label = cells.term(keys);
    Term value = cells.term(keys + 1);
    List<Measure> measures = new ArrayList<>();
    for (Object each : Fetch.labels(cells, cells.fields().get(keys), call)) {
      Column cell =
          first(when(label.column().eqNullSafe(Scalars.column(each)), value.value()), true);
      measures.add(
          Measure.of(
              Scalars.text(each),
              fill == null ? cell : coalesce(cell, Scalars.column(fill)),
              label,
              value));
    }
    return cells.aggregate(cells.fields().subList(0, keys), measures);
  }

  /** The other columns, and then a true-or-false column for each value of each of the fields. */
  public static Table dummies(Table table, List<Field> fields) {
    List<String> names = new ArrayList<>();
    List<Column> tests = new ArrayList<>();
    for (Field field : fields) {
      Term term = field.term();
      List<?> labels =
          term.categories().isEmpty()
              ? Fetch.labels(table.wherePresent(List.of(term)), field, "getDummies")
              : term.categories();
      for (Object label : labels) {
        names.add(field.name() + "_" + Scalars.text(label));
        tests.add(term.column().eqNullSafe(Scalars.column(label)));
      }
    }
    List<Field> all = new ArrayList<>(table.fields());
    all.removeAll(fields);
    all.addAll(Table.named(names, Term.all(table.rows(), table.terms(), tests)));
    return table.with(all);
  }

  private static List<Field> plus(List<Field> fields, Field last) {
    List<Field> all = new ArrayList<>(fields);
    all.add(last);
    return all;
  }
}
