package dev.cortado.dataframe.internal.ops;

import static dev.cortado.dataframe.internal.catalyst.Expressions.deriveAll;
import static dev.cortado.dataframe.internal.catalyst.Expressions.mapFields;
import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.types.DataTypes.DoubleType;
import static org.apache.spark.sql.types.DataTypes.LongType;
import static org.apache.spark.sql.types.DataTypes.StringType;

import dev.cortado.dataframe.internal.base.FrameException;
import dev.cortado.dataframe.internal.base.Types;
import dev.cortado.dataframe.internal.catalyst.Operator;
import dev.cortado.dataframe.internal.catalyst.Planner;
import dev.cortado.dataframe.internal.catalyst.QueryStage;
import dev.cortado.dataframe.internal.exec.Equality;
import dev.cortado.dataframe.internal.exec.Query;
import dev.cortado.dataframe.internal.model.Aggregation;
import dev.cortado.dataframe.internal.model.ColumnExpr;
import dev.cortado.dataframe.internal.model.Field;
import dev.cortado.dataframe.internal.model.LogicalFrame;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;

/** Reductions of whole columns, and frames about a frame's columns. */
public final class Summaries {
  private Summaries() {}

  /** One row, with a reduction of each of the fields. */
  public static LogicalFrame reduce(LogicalFrame frame, List<Field> fields, Reduction reduction) {
    if (fields.isEmpty()) {
      throw new FrameException(
          "%s found no column that it can work on. The columns are: %s."
              .formatted(
                  reduction.label(),
                  String.join(", ", frame.fields().stream().map(Field::describe).toList())));
    }
    if (reduction == Reduction.MEDIAN) {
      return quantile(frame, fields, 0.5);
    }
    return Operator.aggregate(
        frame,
        List.of(),
        fields.stream().map(field -> reduction.of(field, WindowOps.of(frame))).toList());
  }

  /** One row, with a quantile of each of the fields. */
  public static LogicalFrame quantile(LogicalFrame frame, List<Field> fields, double q) {
    Quantiles.check(q);
    fields.forEach(Quantiles::input);
    StructType schema = new StructType();
    for (Field field : fields) {
      schema = schema.add(field.name(), DoubleType);
    }
    LogicalFrame reals =
        QueryStage.summary(frame, schema, () -> List.of(quantileRow(frame, fields, q)));
    List<Column> columns = new ArrayList<>();
    for (ColumnExpr real : reals.exprs()) {
      columns.add(AsDouble.back(real.column(), fields.get(columns.size()).type()));
    }
    return reals.with(LogicalFrame.named(reals.names(), deriveAll(reals, columns, reals.exprs())));
  }

  private static Row quantileRow(LogicalFrame frame, List<Field> fields, double q) {
    return RowFactory.create(
        ColumnStatistics.of(frame, fields, new double[] {q}).stream()
            .map(profile -> Scalars.plain(profile.quantiles()[0]))
            .toArray());
  }

  public static LogicalFrame dtypes(LogicalFrame frame) {
    StructType schema = new StructType().add("column", StringType).add("dtype", StringType);
    List<Row> rows =
        frame.fields().stream()
            .map(field -> RowFactory.create(field.name(), Types.name(field.type())))
            .toList();
    return QueryStage.summary(frame, schema, () -> rows);
  }

  public static LogicalFrame info(LogicalFrame frame) {
    StructType schema =
        new StructType()
            .add("column", StringType)
            .add("non_null", LongType)
            .add("missing", LongType)
            .add("dtype", StringType);
    return QueryStage.summary(frame, schema, () -> infoRows(frame));
  }

  private static List<Row> infoRows(LogicalFrame frame) {
    List<Aggregation> counts = new ArrayList<>(List.of(Aggregation.of("rows", count(lit(1)))));
    frame.exprs().forEach(expr -> counts.add(Aggregation.of("present", count(expr.value()), expr)));
    Row totals = Collect.totals(frame, counts);
    List<Row> rows = new ArrayList<>();
    for (Field field : frame.fields()) {
      long present = totals.getLong(rows.size() + 1);
      rows.add(
          RowFactory.create(
              field.name(), present, totals.getLong(0) - present, Types.name(field.type())));
    }
    return rows;
  }

  /** Whether two frames have the same columns, types and rows, in the same order. Runs jobs. */
  public static boolean areEqual(LogicalFrame a, LogicalFrame b) {
    boolean alike = a.names().equals(b.names());
    for (int i = 0; alike && i < a.fields().size(); i++) {
      alike = a.expr(i).type().sameType(b.expr(i).type());
    }
    return alike && Equality.haveSameRows(values(a), values(b));
  }

  private static Dataset<Row> values(LogicalFrame frame) {
    return Query.of(mapFields(frame, field -> field.expr().value()), Planner.Use.ORDERED)
        .toDataset();
  }
}
