package dev.cortado.dataframe.internal.ops;

import static dev.cortado.dataframe.internal.catalyst.Expressions.where;
import static org.apache.spark.sql.functions.lit;

import dev.cortado.dataframe.internal.catalyst.Expressions;
import dev.cortado.dataframe.internal.model.ColumnExpr;
import dev.cortado.dataframe.internal.model.LogicalFrame;
import java.util.List;
import org.apache.spark.sql.Column;

/** Dropping rows for their missing values. */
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
}
