package dev.cortado.dataframe.internal.ops;

import static dev.cortado.dataframe.internal.catalyst.Expressions.where;
import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.lit;

import dev.cortado.dataframe.internal.catalyst.Expressions;
import dev.cortado.dataframe.internal.model.Aggregation;
import dev.cortado.dataframe.internal.model.ColumnExpr;
import dev.cortado.dataframe.internal.model.Field;
import dev.cortado.dataframe.internal.model.LogicalFrame;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.collections4.ListUtils;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/** Dropping rows or columns for their missing values. */
public final class Missing {
  /** A file can skip rows by a few tests. Spark's optimiser takes seconds over hundreds. */
  private static final int MOST_TESTED_SINGLY = 8;

  private Missing() {}

  static Column allPresent(List<ColumnExpr> exprs) {
    return exprs.size() > MOST_TESTED_SINGLY
        ? Expressions.atLeastPresent(exprs.size(), exprs)
        : exprs.stream().map(ColumnExpr::present).reduce(Column::and).orElse(lit(true));
  }

  /** The rows in which at least {@code least} of the columns are present. */
  public static LogicalFrame drop(LogicalFrame frame, List<ColumnExpr> exprs, int least) {
    return where(
        frame,
        least == exprs.size() ? allPresent(exprs) : Expressions.atLeastPresent(least, exprs),
        exprs);
  }

  /** Without those of the columns that have fewer values than {@code least}, or than rows. */
  public static LogicalFrame dropColumns(
      LogicalFrame frame, List<Field> fields, @Nullable Integer least) {
    Row counts = countPresent(frame, Field.exprs(fields));
    long needed = least == null ? counts.getLong(0) : least;
    List<Field> lacking =
        IntStream.range(0, fields.size())
            .filter(i -> counts.getLong(i + 1) < needed)
            .mapToObj(fields::get)
            .toList();
    return frame.with(ListUtils.removeAll(frame.fields(), lacking));
  }

  /** The number of rows, and then each column's number of values. Runs a job. */
  static Row countPresent(LogicalFrame frame, List<ColumnExpr> exprs) {
    List<Aggregation> counts = new ArrayList<>(List.of(Aggregation.of("rows", count(lit(1)))));
    exprs.forEach(expr -> counts.add(Aggregation.of("present", count(expr.value()), expr)));
    return Collect.totals(frame, counts);
  }
}
