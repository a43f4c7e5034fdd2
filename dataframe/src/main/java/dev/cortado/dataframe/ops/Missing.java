package dev.cortado.dataframe.ops;

import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.types.DataTypes.IntegerType;

import dev.cortado.dataframe.plan.Table;
import dev.cortado.dataframe.plan.Term;
import java.util.List;
import java.util.function.BinaryOperator;
import org.apache.spark.sql.Column;

/** Dropping rows for their missing values. */
public final class Missing {
  private Missing() {}

  static Column allPresent(List<Term> terms) {
    return balanced(terms.stream().map(Term::present).toList(), lit(true), Column::and);
  }

  /** The rows in which at least {@code least} of the terms are present. */
  public static Table drop(Table table, List<Term> terms, int least) {
    if (least == terms.size()) {
      return table.where(allPresent(terms), terms);
    }
    List<Column> ones = terms.stream().map(term -> term.present().cast(IntegerType)).toList();
    return table.where(balanced(ones, lit(0), Column::plus).geq(least), terms);
  }

  /** Joins columns in a shallow tree: a chain of hundreds would overflow the analyser's stack. */
  static Column balanced(List<Column> columns, Column none, BinaryOperator<Column> join) {
    if (columns.size() <= 1) {
      return columns.isEmpty() ? none : columns.get(0);
    }
    int half = columns.size() / 2;
    return join.apply(
        balanced(columns.subList(0, half), none, join),
        balanced(columns.subList(half, columns.size()), none, join));
  }
}
