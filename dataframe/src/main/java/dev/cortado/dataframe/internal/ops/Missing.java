package dev.cortado.dataframe.internal.ops;

import static org.apache.spark.sql.functions.lit;

import dev.cortado.dataframe.internal.catalyst.ColumnExpr;
import dev.cortado.dataframe.internal.catalyst.LogicalFrame;
import java.util.List;
import org.apache.spark.sql.Column;

/** Dropping rows for their missing values. */
public final class Missing {
  /** A file can skip rows by a few tests. Spark's optimiser takes seconds over hundreds. */
  private static final int MOST_TESTED_SINGLY = 8;

  private Missing() {}

  static Column allPresent(List<ColumnExpr> terms) {
    return terms.size() > MOST_TESTED_SINGLY
        ? ColumnExpr.atLeastPresent(terms.size(), terms)
        : terms.stream().map(ColumnExpr::present).reduce(Column::and).orElse(lit(true));
  }

  /** The rows in which at least {@code least} of the terms are present. */
  public static LogicalFrame drop(LogicalFrame table, List<ColumnExpr> terms, int least) {
    return table.where(
        least == terms.size() ? allPresent(terms) : ColumnExpr.atLeastPresent(least, terms), terms);
  }
}
