package dev.cortado.dataframe.internal.engine.sql;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import scala.Option;

/** For each type, the values at which two engines are likeliest to part, and a few usual ones. */
final class EdgeValues {
  /** A value as Spark holds it. DuckDB may leave a rare one to Spark, but no other. */
  record Value(Object internal, boolean isUsual) {}

  /** The usual values, a bar, and the rare ones; each as text that Spark casts to the type. */
  private static final Map<String, String> TEXTS =
      Map.ofEntries(
          Map.entry("boolean", "true;false|"),
          Map.entry("tinyint", "1;3;-2;0|127;-128;-1"),
          Map.entry("smallint", "1;7;-2;0|32767;-32768;-1"),
          Map.entry("int", "1;2;7;-3;0|2147483647;-2147483648;-1;16777217;100"),
          Map.entry(
              "bigint",
              "1;12;-5;0|9223372036854775807;-9223372036854775808;-1;9007199254740993;2147483648"),
          Map.entry(
              "float",
              "1.5;0.1;-2.5;0|-0.0;NaN;Infinity;-Infinity;3.4028235E38;1.4E-45;2147483648"),
          Map.entry(
              "double",
              "1.005;2.5;-2.7;0.285;0;-0.5;-0.0004;1e7|-0.0;NaN;Infinity;-Infinity;1.7976931348623157E308;4.9E-324"
                  + ";9007199254740993;0.49999999999999994;2147483647.5;9.223372036854775807E18;123456789012.345;1e-5"),
          Map.entry("decimal(7,2)", "1.00;3.00;-0.05;12.35;0|99999.99;-99999.99;0.01"),
          Map.entry(
              "decimal(18,0)", "1;7;-20;0|999999999999999999;-999999999999999999;9007199254740993"),
          Map.entry(
              "decimal(20,6)",
              "1.5;-0.000005;2.345678;0|99999999999999.999999;-12345678901234.567891"),
          Map.entry(
              "decimal(38,10)",
              "2;-0.3333333333;7.5;0|9999999999999999999999999999.9999999999;-0.0000000001;1234567890123456789.0123456789"),
          Map.entry(
              "string",
              "a;hello world;Hello; a b ;;12;2.7;2024-03-31;a,b,,c;stra\u00dfe;\u0130I\u0131;%;_;it's $0 \\;a\n"
                  + ";\u00a0x\t;\ud83d\ude00e\u0301;\uff61|a\0b"),
          Map.entry("binary", "a;ab;;\u00e9|"),
          Map.entry(
              "date",
              "2024-02-29;2023-01-01;1969-12-31;2021-01-03;2150-07-01;1582-10-10;0001-01-01|9999-12-31;-0044-03-15;+200000-01-01"),
          Map.entry("timestamp", Times.ALL),
          Map.entry("timestamp_ntz", Times.ALL),
          Map.entry(
              "interval day to second",
              "INTERVAL '0 01:30:00' DAY TO SECOND;INTERVAL '-2 00:00:00.5' DAY TO SECOND"
                  + "|INTERVAL '106751991 04:00:54' DAY TO SECOND"));

  private static final class Times {
    static final String ALL =
        "2024-03-31 02:30:00;2024-10-27 02:30:00.123456;1969-12-31 23:59:59.999999;2150-07-01 12:00:00"
            + ";1500-01-01 00:00:01|0001-01-01 00:00:00;9999-12-31 23:59:59.999999;-0044-03-15 12:00:00";
  }

  private EdgeValues() {}

  static Set<String> types() {
    return new TreeSet<>(TEXTS.keySet());
  }

  static List<Value> of(String type) {
    List<Value> values = new ArrayList<>(List.of(new Value(null, true)));
    String[] halves = TEXTS.get(type).split("\\|", -1);
    for (int half = 0; half < 2; half++) {
      for (String text : halves[half].isEmpty() ? new String[0] : halves[half].split(";", -1)) {
        Cast cast =
            new Cast(
                Literal.create(text, DataTypes.StringType),
                DataType.fromDDL(type),
                Option.apply("Europe/Berlin"));
        values.add(new Value(requireNonNull(cast.eval(null), text), half == 0));
      }
    }
    return values;
  }
}
