package dev.cortado.dataframe.internal.catalyst;

import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Metadata;
import org.jspecify.annotations.Nullable;

/**
 * One value for a group of rows.
 *
 * @param formula makes the expression, passing each aggregate function in it through the operator
 *     that it is given, so that the same formula serves a group-by and a window
 * @param ofNothing the value for a group without rows, such as an empty month
 */
public record Aggregation(
    String name,
    List<ColumnExpr> inputs,
    Function<UnaryOperator<Column>, Column> formula,
    @Nullable Object ofNothing) {
  public Aggregation(
      String name, List<ColumnExpr> inputs, Function<UnaryOperator<Column>, Column> formula) {
    this(name, inputs, formula, null);
  }

  /** A measure that is one aggregate function. */
  public static Aggregation of(String name, Column function, ColumnExpr... inputs) {
    return new Aggregation(name, List.of(inputs), over -> over.apply(function));
  }

  public Aggregation as(String newName) {
    return new Aggregation(newName, inputs, formula, ofNothing);
  }

  public Aggregation orElse(@Nullable Object value) {
    return new Aggregation(name, inputs, formula, value);
  }

  /** The type of the value. */
  public DataType type(RowSet rows) {
    List<ColumnExpr> distinct = inputs.stream().distinct().toList();
    return new Analysis(rows, distinct)
        .analyse(
            List.of(rows.session.expression(formula.apply(UnaryOperator.identity()))),
            distinct.stream().map(term -> term.attribute).toList())
        .schema()
        .fields()[0]
        .dataType();
  }

  NamedExpression aggregate(SparkSession session) {
    Column column = formula.apply(UnaryOperator.identity());
    return Catalyst.alias(session.expression(column), name, Metadata.empty());
  }
}
