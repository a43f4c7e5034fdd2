package dev.cortado.dataframe.internal.catalyst;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.JoinType;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.JoinHint;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.classic.SparkSession;
import scala.Option;

/** Joins tables, and keeps where each row stood on either side. */
public final class Joins {
  private Joins() {}

  /**
   * The left's columns and ordinal, then the right's, in the order of the ordinals.
   *
   * @param type Spark's name for the join, such as "left"
   * @param condition is given each side's columns
   */
  public static LogicalFrame of(
      LogicalFrame left,
      LogicalFrame right,
      String type,
      BiFunction<List<Column>, List<Column>, Column> condition) {
    SparkSession session = left.rows().session;
    // Once analysed, the sides have no column in common, even if they come from one frame.
    Join sides =
        (Join)
            Catalyst.analysed(
                session, join(side("l", left), side("r", right), "cross", Option.empty()));
    Expression matches =
        session.expression(condition.apply(columns(sides.left()), columns(sides.right())));
    Dataset<Row> joined =
        Catalyst.dataset(session, join(sides.left(), sides.right(), type, Option.apply(matches)));

    int leftPlace = left.fields().size();
    boolean followsLeft = !type.equals("right") && !type.equals("full") && Opening.isOnePass(left);
    LogicalFrame table =
        LogicalFrame.of(
            joined, followsLeft ? Catalyst.plan(joined).output().apply(leftPlace) : null);
    List<ColumnExpr> places = List.of(table.term(leftPlace), table.term(table.fields().size() - 1));
    return table.with(
        Order.unique(type.equals("right") ? List.of(places.get(1), places.get(0)) : places));
  }

  private static LogicalPlan side(String prefix, LogicalFrame table) {
    List<ColumnExpr> terms = new ArrayList<>(table.terms());
    terms.add(table.ordinal());
    return Catalyst.plan(table.numbered(prefix, terms).unordered());
  }

  private static Join join(
      LogicalPlan left, LogicalPlan right, String type, Option<Expression> condition) {
    return new Join(left, right, JoinType.apply(type), condition, JoinHint.NONE());
  }

  private static List<Column> columns(LogicalPlan side) {
    return asJava(side.output()).stream().map(Catalyst::column).toList();
  }
}
