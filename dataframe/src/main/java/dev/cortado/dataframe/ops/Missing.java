package dev.cortado.dataframe.ops;

import static org.apache.spark.sql.functions.lit;

import dev.cortado.dataframe.plan.Table;
import dev.cortado.dataframe.plan.Term;
import java.util.List;
import org.apache.spark.sql.Column;

/** Dropping rows for their missing values. */
public final class Missing {
  /** A file can skip rows by a few tests. Spark's optimiser takes seconds over hundreds. */
  private static final int MOST_TESTED_SINGLY = 8;

  private Missing() {}

  static Column allPresent(List<Term> terms) {
    return terms.size() > MOST_TESTED_SINGLY
        ? Term.atLeastPresent(terms.size(), terms)
        : terms.stream().map(Term::present).reduce(Column::and).orElse(lit(true));
  }

  /** The rows in which at least {@code least} of the terms are present. */
  public static Table drop(Table table, List<Term> terms, int least) {
    return table.where(
        least == terms.size() ? allPresent(terms) : Term.atLeastPresent(least, terms), terms);
  }
}
