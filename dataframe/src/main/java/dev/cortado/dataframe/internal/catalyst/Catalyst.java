package dev.cortado.dataframe.internal.catalyst;

import static scala.jdk.javaapi.CollectionConverters.asJava;
import static scala.jdk.javaapi.CollectionConverters.asScala;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.Union;
import org.apache.spark.sql.classic.ExpressionUtils;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Metadata;
import scala.Option;
import scala.collection.immutable.Seq;

/** Java-friendly ways to make and walk Catalyst's trees. */
final class Catalyst {
  private Catalyst() {}

  /** Not a linked list: Spark's interpreter looks a projection's columns up by position. */
  static <T> Seq<T> seq(List<? extends T> items) {
    return asScala(List.<T>copyOf(items)).toVector();
  }

  static Column column(Expression expression) {
    return ExpressionUtils.column(expression);
  }

  static Literal integer(int value) {
    return new Literal(value, DataTypes.IntegerType);
  }

  static Attribute attribute(String name, DataType type, Metadata metadata) {
    return new AttributeReference(
        name, type, true, metadata, NamedExpression.newExprId(), seq(List.of()));
  }

  /** An expression under a new name and identity, with no metadata but this. */
  static Alias alias(Expression value, String name, Metadata metadata) {
    return alias(value, attribute(name, DataTypes.NullType, metadata));
  }

  /** An expression that defines {@code attribute}. */
  static Alias alias(Expression value, Attribute attribute) {
    return new Alias(
        value,
        attribute.name(),
        attribute.exprId(),
        seq(List.of()),
        Option.apply(attribute.metadata()),
        seq(List.of()));
  }

  static LogicalPlan project(List<? extends NamedExpression> columns, LogicalPlan child) {
    return new Project(seq(columns), child);
  }

  static LogicalPlan aggregate(
      List<Expression> keys, List<NamedExpression> columns, LogicalPlan child) {
    return new Aggregate(seq(keys), seq(columns), child, Option.empty());
  }

  static LogicalPlan union(List<LogicalPlan> parts) {
    return parts.size() == 1 ? parts.get(0) : new Union(seq(parts), false, false);
  }

  static LocalRelation relation(List<Attribute> columns, List<InternalRow> rows) {
    return new LocalRelation(seq(columns), seq(rows), false, Option.empty());
  }

  /** Runs the analyser, if it has anything to do. */
  static Dataset<Row> dataset(SparkSession session, LogicalPlan plan) {
    return org.apache.spark.sql.classic.Dataset.ofRows(
        session, QuickAnalyzer.analyse(session, plan));
  }

  static LogicalPlan analysed(SparkSession session, LogicalPlan plan) {
    LogicalPlan quick = QuickAnalyzer.analyse(session, plan);
    return quick.analyzed()
        ? quick
        : plan(org.apache.spark.sql.classic.Dataset.ofRows(session, plan));
  }

  static LogicalPlan plan(Dataset<?> dataset) {
    return dataset.queryExecution().commandExecuted();
  }

  static List<Expression> children(Expression expression) {
    return asJava(expression.children());
  }

  static Expression mapChildren(Expression expression, UnaryOperator<Expression> change) {
    List<Expression> changed = new ArrayList<>();
    children(expression).forEach(child -> changed.add(change.apply(child)));
    return expression.withNewChildren(seq(changed));
  }

  /** Applies {@code change} to every node, children first. */
  static Expression rewrite(Expression expression, UnaryOperator<Expression> change) {
    return change.apply(mapChildren(expression, child -> rewrite(child, change)));
  }

  static boolean contains(Expression expression, Predicate<Expression> test) {
    return expression.exists(test::test);
  }
}
