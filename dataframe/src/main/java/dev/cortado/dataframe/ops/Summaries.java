package dev.cortado.dataframe.ops;

import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.types.DataTypes.DoubleType;
import static org.apache.spark.sql.types.DataTypes.LongType;
import static org.apache.spark.sql.types.DataTypes.StringType;

import dev.cortado.dataframe.FrameException;
import dev.cortado.dataframe.engine.Queries;
import dev.cortado.dataframe.plan.Field;
import dev.cortado.dataframe.plan.Measure;
import dev.cortado.dataframe.plan.Table;
import dev.cortado.dataframe.plan.Term;
import dev.cortado.dataframe.plan.Types;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;

/** Reductions of whole columns, and tables about a table's columns. */
public final class Summaries {
  private Summaries() {}

  /** One row, with a reduction of each of the fields. */
  public static Table reduce(Table table, List<Field> fields, Reduction reduction) {
    if (fields.isEmpty()) {
      throw new FrameException(
          "%s found no column that it can work on. The columns are: %s."
              .formatted(
                  reduction.label(),
                  String.join(", ", table.fields().stream().map(Field::describe).toList())));
    }
    if (reduction == Reduction.MEDIAN) {
      return quantile(table, fields, 0.5);
    }
    return table.aggregate(
        List.of(), fields.stream().map(field -> reduction.of(field, Sequence.of(table))).toList());
  }

  /** One row, with a quantile of each of the fields. */
  public static Table quantile(Table table, List<Field> fields, double q) {
    Quantiles.check(q);
    fields.forEach(Quantiles::input);
    StructType schema = new StructType();
    for (Field field : fields) {
      schema = schema.add(field.name(), DoubleType);
    }
    Table reals =
        Table.deferred(table.rows(), schema, () -> List.of(quantileRow(table, fields, q)));
    List<Column> columns = new ArrayList<>();
    for (Term real : reals.terms()) {
      columns.add(Reals.back(real.column(), fields.get(columns.size()).type()));
    }
    return reals.with(Table.named(reals.names(), Term.all(reals.rows(), reals.terms(), columns)));
  }

  private static Row quantileRow(Table table, List<Field> fields, double q) {
    return RowFactory.create(
        Profile.of(table, fields, new double[] {q}).stream()
            .map(profile -> Scalars.plain(profile.quantiles()[0]))
            .toArray());
  }

  public static Table dtypes(Table table) {
    StructType schema = new StructType().add("column", StringType).add("dtype", StringType);
    List<Row> rows =
        table.fields().stream()
            .map(field -> RowFactory.create(field.name(), Types.name(field.type())))
            .toList();
    return Table.deferred(table.rows(), schema, () -> rows);
  }

  public static Table info(Table table) {
    StructType schema =
        new StructType()
            .add("column", StringType)
            .add("non_null", LongType)
            .add("missing", LongType)
            .add("dtype", StringType);
    return Table.deferred(table.rows(), schema, () -> infoRows(table));
  }

  private static List<Row> infoRows(Table table) {
    List<Measure> counts = new ArrayList<>(List.of(Measure.of("rows", count(lit(1)))));
    table.terms().forEach(term -> counts.add(Measure.of("present", count(term.value()), term)));
    Row totals = Fetch.totals(table, counts);
    List<Row> rows = new ArrayList<>();
    for (Field field : table.fields()) {
      long present = totals.getLong(rows.size() + 1);
      rows.add(
          RowFactory.create(
              field.name(), present, totals.getLong(0) - present, Types.name(field.type())));
    }
    return rows;
  }

  /** Whether two tables have the same columns, types and rows, in the same order. Runs jobs. */
  public static boolean areEqual(Table a, Table b) {
    boolean alike = a.names().equals(b.names());
    for (int i = 0; alike && i < a.fields().size(); i++) {
      alike = a.term(i).type().sameType(b.term(i).type());
    }
    return alike && Queries.haveSameRows(values(a), values(b));
  }

  private static Dataset<Row> values(Table table) {
    return table.map(field -> field.term().value()).ordered();
  }
}
