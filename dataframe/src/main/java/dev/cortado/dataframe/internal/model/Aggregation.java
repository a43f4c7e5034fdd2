package dev.cortado.dataframe.internal.model;

import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.Column;
import org.jspecify.annotations.Nullable;

/**
 * One value for a group of rows.
 *
 * @param formula makes the expression, passing each aggregate function in it through the operator
 *     that it is given, so that the same formula serves a group-by and a window
 * @param ofNothing the value for a group without rows, such as an empty month
 * @param byUser whether the formula may hold any function, also one that gives another value each
 *     time
 */
public record Aggregation(
    String name,
    List<ColumnExpr> inputs,
    Function<UnaryOperator<Column>, Column> formula,
    @Nullable Object ofNothing,
    boolean byUser) {
  public Aggregation(
      String name, List<ColumnExpr> inputs, Function<UnaryOperator<Column>, Column> formula) {
    this(name, inputs, formula, null, false);
  }

  /** An aggregation that is one aggregate function. */
  public static Aggregation of(String name, Column function, ColumnExpr... inputs) {
    return new Aggregation(name, List.of(inputs), over -> over.apply(function));
  }

  public Aggregation as(String newName) {
    return new Aggregation(newName, inputs, formula, ofNothing, byUser);
  }

  public Aggregation orElse(@Nullable Object value) {
    return new Aggregation(name, inputs, formula, value, byUser);
  }
}
