package dev.cortado.dataframe.internal.catalyst;

import dev.cortado.dataframe.internal.base.FrameException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.SparkException;
import org.apache.spark.sql.catalyst.analysis.UnresolvedFunction;
import org.apache.spark.sql.catalyst.expressions.Add;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.BinaryComparison;
import org.apache.spark.sql.catalyst.expressions.Divide;
import org.apache.spark.sql.catalyst.expressions.EqualNullSafe;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.If;
import org.apache.spark.sql.catalyst.expressions.IsNaN;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.LambdaFunction;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.Multiply;
import org.apache.spark.sql.catalyst.expressions.Not;
import org.apache.spark.sql.catalyst.expressions.Or;
import org.apache.spark.sql.catalyst.expressions.Remainder;
import org.apache.spark.sql.catalyst.expressions.SemiStructuredExtract;
import org.apache.spark.sql.catalyst.expressions.variant.VariantGet;
import org.apache.spark.sql.catalyst.parser.CatalystSqlParser;
import org.apache.spark.sql.types.DataTypes;
import scala.Option;

/** Makes conditions select the rows that pandas would. */
final class Conditions {
  private static final int MOST_DIVISOR_NODES = 2000;
  private static final Pattern TOKEN =
      Pattern.compile(
          "'(?:[^'\\\\]|\\\\.)*+'|\"(?:[^\"\\\\]|\\\\.)*+\"|`[^`]*+`" // left as they are
              + "|\\bin\\s*\\[|[\\[\\]~:]|&&?|\\|\\|?|\\.(?:isna|isnull|notna|notnull)\\(\\)",
          Pattern.CASE_INSENSITIVE);

  private Conditions() {}

  /**
   * Translates what pandas' {@code query} has and SQL lacks. In SQL, {@code a > 1 & b < 2} would
   * compare {@code a} with a bitwise and.
   */
  static String toSql(String condition) {
    StringBuilder sql = new StringBuilder();
    Matcher tokens = TOKEN.matcher(condition);
    boolean inList = false;
    boolean hasPath = false;
    while (tokens.find()) {
      String token = tokens.group();
      boolean opensList = token.toLowerCase(Locale.ROOT).startsWith("in");
      String translated =
          switch (token) {
            case "&", "&&" -> " and ";
            case "|", "||" -> " or ";
            case "~" -> " not ";
            case ".isna()", ".isnull()" -> " is null";
            case ".notna()", ".notnull()" -> " is not null";
            case "]" -> inList ? ")" : token;
            default -> opensList ? "in (" : token;
          };
      hasPath |= token.equals(":");
      inList = opensList || (inList && !token.equals("]"));
      tokens.appendReplacement(sql, Matcher.quoteReplacement(translated));
    }
    tokens.appendTail(sql);
    if (hasPath) {
      checkPaths(sql.toString());
    }
    return sql.toString();
  }

  /** Spark 4.1 and 4.3 report a bad path after a colon as an internal error of their own. */
  private static void checkPaths(String sql) {
    try {
      new CatalystSqlParser().parseExpression(sql);
    } catch (Exception e) {
      if (e instanceof SparkException) {
        throw new FrameException(
            "query cannot read the path after the colon in %s. If the colon is part of a name, put all of that in backticks."
                .formatted(sql),
            e);
      }
    }
  }

  /** Reads {@code 1 < a < 3} as two comparisons. */
  static Expression unchained(Expression parsed) {
    if (parsed instanceof LambdaFunction) {
      // Spark would fail with an internal error.
      throw new FrameException(
          "query takes a condition on columns, such as \"a > 1\", and has -> only within a function. For a lambda, use filter.");
    }
    Expression node = parsed;
    if (node instanceof SemiStructuredExtract path) {
      // The same call, but for a column that is no variant Spark then has a message.
      Literal steps = Literal.create(path.field(), DataTypes.StringType);
      node = new VariantGet(path.child(), steps, DataTypes.VariantType, true, Option.empty());
    }
    if (isInequality(node) && isInequality(Catalyst.children(node).get(0))) {
      List<Expression> sides = Catalyst.children(node);
      Expression middle = Catalyst.children(sides.get(0)).get(1);
      node =
          new And(sides.get(0), node.withNewChildren(Catalyst.seq(List.of(middle, sides.get(1)))));
    }
    boolean takesLambdas = node instanceof UnresolvedFunction;
    return Catalyst.mapChildren(
        node,
        child ->
            takesLambdas && child instanceof LambdaFunction
                ? Catalyst.mapChildren(child, Conditions::unchained)
                : unchained(child));
  }

  private static boolean isInequality(Expression node) {
    return node instanceof BinaryComparison
        && !(node instanceof EqualTo || node instanceof EqualNullSafe);
  }

  /** Makes NaN missing in comparisons, where Spark takes it for the largest number. */
  static Expression skippingNaN(Expression analysed) {
    return Catalyst.rewrite(analysed, Conditions::skipNaN);
  }

  private static Expression skipNaN(Expression node) {
    if (node instanceof IsNull test && Catalyst.mayBeNaN(test.child())) {
      return new Or(node, new IsNaN(test.child()));
    }
    Expression guarded = node;
    if (node instanceof IsNotNull
        || (node instanceof BinaryComparison && !(node instanceof EqualNullSafe))) {
      for (Expression side : Catalyst.children(node)) {
        if (Catalyst.mayBeNaN(side) && !side.foldable() && side.deterministic()) {
          guarded = new And(guarded, new Not(new IsNaN(side)));
        }
      }
    }
    return guarded;
  }

  /** Also makes a test of a missing value false, so that its negation keeps the row. */
  static Expression asInPandas(Expression analysed) {
    return Catalyst.rewrite(
        analysed,
        node -> {
          if (node instanceof Not not && not.nullable()) {
            return new Not(new EqualNullSafe(not.child(), Literal.TrueLiteral()));
          }
          if (node instanceof Divide divide && divide.dataType().equals(DataTypes.DoubleType)) {
            return endlessAtZero(divide);
          }
          return node instanceof Remainder remainder ? floorModulus(remainder) : skipNaN(node);
        });
  }

  /** The quotient, infinite for a divisor of 0. The dividend is used once, so chains stay small. */
  private static Expression endlessAtZero(Divide divide) {
    Expression zero = isZero(divide.right());
    Expression one = new Literal(1.0, DataTypes.DoubleType);
    Expression factor =
        new If(zero, new Literal(Double.POSITIVE_INFINITY, DataTypes.DoubleType), one);
    return divide.withNewChildrenInternal(
        new Multiply(divide.left(), factor), new If(zero, one, divide.right()));
  }

  /** The remainder with the sign of the divisor, and missing for a divisor of 0. */
  private static Expression floorModulus(Remainder remainder) {
    Expression right = remainder.right();
    Expression divisor = new If(isZero(right), new Literal(null, right.dataType()), right);
    return new Remainder(new Add(new Remainder(remainder.left(), divisor), divisor), divisor);
  }

  /** A divisor is repeated in its guard, so one within another grows exponentially. */
  private static Expression isZero(Expression divisor) {
    if (size(divisor) > MOST_DIVISOR_NODES) {
      throw new FrameException(
          "query has too many divisions within a divisor. Compute the inner ones first, with assign.");
    }
    return new EqualTo(divisor, Catalyst.integer(0));
  }

  private static int size(Expression node) {
    return 1 + Catalyst.children(node).stream().mapToInt(Conditions::size).sum();
  }
}
