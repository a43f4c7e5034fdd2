package dev.cortado.dataframe.internal.ops;

import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.types.DataTypes.DoubleType;
import static org.apache.spark.sql.types.DataTypes.LongType;
import static org.apache.spark.sql.types.DataTypes.StringType;

import dev.cortado.dataframe.internal.base.FrameException;
import dev.cortado.dataframe.internal.base.Types;
import dev.cortado.dataframe.internal.catalyst.Aggregation;
import dev.cortado.dataframe.internal.catalyst.ColumnExpr;
import dev.cortado.dataframe.internal.catalyst.LogicalFrame;
import dev.cortado.dataframe.internal.catalyst.NamedColumn;
import dev.cortado.dataframe.internal.exec.QueryExecutor;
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
  public static LogicalFrame reduce(
      LogicalFrame table, List<NamedColumn> fields, Reduction reduction) {
    if (fields.isEmpty()) {
      throw new FrameException(
          "%s found no column that it can work on. The columns are: %s."
              .formatted(
                  reduction.label(),
                  String.join(", ", table.fields().stream().map(NamedColumn::describe).toList())));
    }
    if (reduction == Reduction.MEDIAN) {
      return quantile(table, fields, 0.5);
    }
    return table.aggregate(
        List.of(), fields.stream().map(field -> reduction.of(field, WindowOps.of(table))).toList());
  }

  /** One row, with a quantile of each of the fields. */
  public static LogicalFrame quantile(LogicalFrame table, List<NamedColumn> fields, double q) {
    Quantiles.check(q);
    fields.forEach(Quantiles::input);
    StructType schema = new StructType();
    for (NamedColumn field : fields) {
      schema = schema.add(field.name(), DoubleType);
    }
    LogicalFrame reals =
        LogicalFrame.deferred(table.rows(), schema, () -> List.of(quantileRow(table, fields, q)));
    List<Column> columns = new ArrayList<>();
    for (ColumnExpr real : reals.terms()) {
      columns.add(AsDouble.back(real.column(), fields.get(columns.size()).type()));
    }
    return reals.with(
        LogicalFrame.named(reals.names(), ColumnExpr.all(reals.rows(), reals.terms(), columns)));
  }

  private static Row quantileRow(LogicalFrame table, List<NamedColumn> fields, double q) {
    return RowFactory.create(
        ColumnStatistics.of(table, fields, new double[] {q}).stream()
            .map(profile -> Scalars.plain(profile.quantiles()[0]))
            .toArray());
  }

  public static LogicalFrame dtypes(LogicalFrame table) {
    StructType schema = new StructType().add("column", StringType).add("dtype", StringType);
    List<Row> rows =
        table.fields().stream()
            .map(field -> RowFactory.create(field.name(), Types.name(field.type())))
            .toList();
    return LogicalFrame.deferred(table.rows(), schema, () -> rows);
  }

  public static LogicalFrame info(LogicalFrame table) {
    StructType schema =
        new StructType()
            .add("column", StringType)
            .add("non_null", LongType)
            .add("missing", LongType)
            .add("dtype", StringType);
    return LogicalFrame.deferred(table.rows(), schema, () -> infoRows(table));
  }

  private static List<Row> infoRows(LogicalFrame table) {
    List<Aggregation> counts = new ArrayList<>(List.of(Aggregation.of("rows", count(lit(1)))));
    table.terms().forEach(term -> counts.add(Aggregation.of("present", count(term.value()), term)));
    Row totals = Collect.totals(table, counts);
    List<Row> rows = new ArrayList<>();
    for (NamedColumn field : table.fields()) {
      long present = totals.getLong(rows.size() + 1);
      rows.add(
          RowFactory.create(
              field.name(), present, totals.getLong(0) - present, Types.name(field.type())));
    }
    return rows;
  }

  /** Whether two tables have the same columns, types and rows, in the same order. Runs jobs. */
  public static boolean areEqual(LogicalFrame a, LogicalFrame b) {
    boolean alike = a.names().equals(b.names());
    for (int i = 0; alike && i < a.fields().size(); i++) {
      alike = a.term(i).type().sameType(b.term(i).type());
    }
    return alike && QueryExecutor.haveSameRows(values(a), values(b));
  }

  private static Dataset<Row> values(LogicalFrame table) {
    return table.map(field -> field.term().value()).ordered();
  }
}
