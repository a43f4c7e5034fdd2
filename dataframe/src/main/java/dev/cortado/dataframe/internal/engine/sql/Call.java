package dev.cortado.dataframe.internal.engine.sql;

import static java.util.Objects.requireNonNull;

import dev.cortado.dataframe.internal.catalyst.Catalyst;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.TimeZoneAwareExpression;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.TimestampType;
import org.apache.spark.unsafe.types.UTF8String;

/** An expression on its way to SQL, as an entry of the allow-list sees it. */
record Call(Expression expression, Function<Expression, String> printer) {
  /** Ends the query, which Spark then runs. */
  static final String FAIL = "error('Spark has the last word on this value')";

  private static final Pattern PLACE = Pattern.compile("\\$([\\d*T!])");

  /** An entry that is only a template. */
  static Function<Call, String> template(String sql) {
    return call -> call.sql(sql);
  }

  /**
   * Fills in a template: {@code $0} is the first argument, {@code $*} all of them, {@code $T} the
   * result's type and {@code $!} a failure. What is filled in is not looked at again.
   */
  String sql(String template) {
    Map<String, String> printed = new HashMap<>();
    return PLACE
        .matcher(template)
        .replaceAll(
            place -> Matcher.quoteReplacement(printed.computeIfAbsent(place.group(1), this::fill)));
  }

  private String fill(String place) {
    return switch (place) {
      case "*" -> String.join(", ", arguments());
      case "T" -> SqlTypes.name(type());
      case "!" -> FAIL;
      default -> argument(Integer.parseInt(place));
    };
  }

  String argument(int index) {
    return printer.apply(child(index));
  }

  List<String> arguments() {
    return Catalyst.children(expression).stream().map(printer).toList();
  }

  Expression child(int index) {
    return expression.children().apply(index);
  }

  DataType type() {
    return expression.dataType();
  }

  DataType type(int index) {
    return child(index).dataType();
  }

  /** The entry holds only under this condition. */
  Call only(boolean condition) {
    if (!condition) {
      throw Unlisted.of(expression);
    }
    return this;
  }

  /** An argument that must be a constant. */
  <T> T constant(int index, Class<T> kind) {
    Object value = child(index) instanceof Literal literal ? literal.value() : null;
    only(kind.isInstance(value));
    return kind.cast(requireNonNull(value));
  }

  String text(int index) {
    return constant(index, UTF8String.class).toString();
  }

  /** Whether the first argument's clock needs no zone rules. */
  boolean isUtc() {
    return !(type(0) instanceof TimestampType || type() instanceof TimestampType)
        || ((TimeZoneAwareExpression) expression).zoneId().normalized().equals(ZoneOffset.UTC);
  }

  /** An expression's name in the allow-list. A class that is not Spark's own has none. */
  static String name(Expression expression) {
    Class<?> kind = expression.getClass();
    return kind.getName().startsWith("org.apache.spark.sql.catalyst.") ? kind.getSimpleName() : "";
  }
}
