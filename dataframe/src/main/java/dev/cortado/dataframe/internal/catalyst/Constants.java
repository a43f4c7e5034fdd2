package dev.cortado.dataframe.internal.catalyst;

import static scala.jdk.javaapi.CollectionConverters.asScala;

import dev.cortado.dataframe.internal.model.ColumnExpr;
import java.util.List;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.catalyst.CatalystTypeConverters;
import org.apache.spark.sql.catalyst.expressions.InSet;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;
import scala.Function1;

/**
 * Many Java values as one node of a plan. Spark's own functions make a node of each, which every
 * rule then visits. The values are of the Java class that stands for their type, or null.
 */
public final class Constants {
  private Constants() {}

  /** One value, as a query gave it for a column of this type. */
  public static Column of(@Nullable Object value, DataType type) {
    return Catalyst.column(Literal.create(value, type));
  }

  public static Column array(List<? extends @Nullable Object> values, DataType type) {
    return Catalyst.column(
        new Literal(
            new GenericArrayData(internal(values, type).toArray()),
            DataTypes.createArrayType(type)));
  }

  /** Whether each of a column's values is among these, which are of its type. */
  public static Column contain(List<? extends @Nullable Object> values, ColumnExpr expr) {
    return Catalyst.column(
        new InSet(Catalyst.attribute(expr), asScala(internal(values, expr.type())).toSet()));
  }

  private static List<Object> internal(List<? extends @Nullable Object> values, DataType type) {
    Function1<Object, Object> convert = CatalystTypeConverters.createToCatalystConverter(type);
    return values.stream().map(convert::apply).toList();
  }
}
