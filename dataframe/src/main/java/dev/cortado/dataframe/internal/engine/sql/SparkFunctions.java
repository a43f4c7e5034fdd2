package dev.cortado.dataframe.internal.engine.sql;

import static java.util.stream.Collectors.joining;

import dev.cortado.dataframe.internal.catalyst.Catalyst;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GetStructField;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.ScalarSubquery;

/**
 * The expressions that have no exact form in DuckDB, and for which it calls Spark's own code. Each
 * depends on nothing but its arguments and the session's settings, since DuckDB may call it once
 * for equal values, or for values that no row has.
 */
final class SparkFunctions {
  static final Set<String> NAMES =
      Set.of(
          ("Exp Log Log2 Log10 Log1p Logarithm Sin Cos Tan Asin Acos Atan Atan2 ToRadians ToDegrees"
                  + " Signum Pmod BRound Rint RoundFloor RoundCeil WidthBucket AtLeastNNonNulls"
                  + " BitwiseAnd BitwiseOr BitwiseXor ShiftLeft ShiftRight Murmur3Hash XxHash64"
                  + " Upper Lower InitCap Reverse ConcatWs StringLPad StringRPad StringRepeat"
                  + " StringInstr StringLocate StringTranslate SubstringIndex FormatString Md5 Sha2"
                  + " RLike RegExpReplace RegExpExtract LikeAny LikeAll GetJsonObject"
                  + " ElementAt ArrayPosition ArrayJoin"
                  + " WeekOfYear LastDay AddMonths MonthsBetween MakeDate DateFormatClass"
                  + " GetTimestamp UnixTimestamp FromUnixTime FromUTCTimestamp ToUTCTimestamp"
                  + " ConvertTimezone TimestampAddInterval TimestampAddYMInterval DateAddYMInterval"
                  + " SubtractTimestamps SubtractDates TimestampDiff TimestampAdd"
                  + " SecondsToTimestamp UnixSeconds ExtractANSIIntervalDays")
              .split(" "));

  /** These are the same in DuckDB for ASCII. */
  private static final Map<String, String> OF_ASCII = Map.of("Upper", "upper", "Lower", "lower");

  private SparkFunctions() {}

  /** Prints a call of the whole expression on the columns that it reads, and adds it to a list. */
  static String print(Call call, List<SparkCall> calls) {
    List<Expression> inputs = new ArrayList<>();
    Expression bound = bind(call.expression(), inputs);
    call.only(!inputs.isEmpty());
    SparkCall sparks = new SparkCall(bound, inputs.stream().map(Expression::dataType).toList());
    String sql =
        inputs.stream()
            .map(
                input ->
                    Carrier.of(input.dataType())
                        .send(call.printer().apply(input), input.dataType()))
            .collect(joining(", ", sparks.function() + "(" + sparks.id() + ", ", ")"));
    String result = Carrier.of(call.type()).receive(sql, call.type());
    calls.add(sparks);
    String own = OF_ASCII.get(Call.name(call.expression()));
    return own == null
        ? result
        : call.sql("(CASE WHEN strlen($0) = length($0) THEN " + own + "($0) ELSE ")
            + result
            + " END)";
  }

  private static Expression bind(Expression node, List<Expression> inputs) {
    if (isInput(node)) {
      if (!inputs.contains(node)) {
        inputs.add(node);
      }
      return new BoundReference(inputs.indexOf(node), node.dataType(), node.nullable());
    }
    String name = Call.name(node);
    if (!(node instanceof Literal || NAMES.contains(name) || Functions.names().contains(name))) {
      throw Unlisted.of(node);
    }
    return Catalyst.mapChildren(node, child -> bind(child, inputs));
  }

  private static boolean isInput(Expression node) {
    return node instanceof Attribute
        || node instanceof ScalarSubquery
        || (node instanceof GetStructField field && isInput(field.child()));
  }
}
