package dev.cortado.dataframe.internal.io.catalyst;

import static java.util.Objects.requireNonNull;
import static org.apache.spark.sql.functions.add_months;
import static org.apache.spark.sql.functions.call_function;
import static org.apache.spark.sql.functions.concat;
import static org.apache.spark.sql.functions.conv;
import static org.apache.spark.sql.functions.date_from_unix_date;
import static org.apache.spark.sql.functions.hex;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.lower;
import static org.apache.spark.sql.functions.lpad;
import static org.apache.spark.sql.functions.pmod;
import static org.apache.spark.sql.functions.pow;
import static org.apache.spark.sql.functions.regexp_replace;
import static org.apache.spark.sql.functions.rpad;
import static org.apache.spark.sql.functions.shiftright;
import static org.apache.spark.sql.functions.substring;
import static org.apache.spark.sql.functions.timestamp_micros;
import static org.apache.spark.sql.functions.when;

import java.time.Duration;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.types.DataTypes;

/**
 * Makes a value of the plain number or bytes that Spark can read of it.
 *
 * @param unit of a count of time; for a period, pandas' name of its frequency
 */
record Conversion(Kind kind, String unit) {
  static final Conversion NONE = new Conversion(Kind.NONE, "");

  private static final Map<String, Long> MICROS =
      Map.of(
          "D",
          86_400_000_000L,
          "h",
          3_600_000_000L,
          "min",
          60_000_000L,
          "s",
          1_000_000L,
          "ms",
          1000L,
          "us",
          1L);

  /** What pandas called its frequencies before 2.2. */
  private static final Map<String, String> FORMER_NAMES =
      Map.of("A", "Y", "H", "h", "T", "min", "S", "s", "L", "ms", "U", "us", "N", "ns");

  /** How much of {@code 2024-01-31 10:30:15.123456} names a period. */
  private static final Map<String, Integer> PERIOD_LENGTHS =
      Map.of("D", 10, "h", 16, "min", 16, "s", 19, "ms", 23, "us", 26);

  private static final List<String> WEEK_ENDS =
      List.of("W-SUN", "W-MON", "W-TUE", "W-WED", "W-THU", "W-FRI", "W-SAT");

  enum Kind {
    NONE,
    UUID_TEXT,
    HALF_FLOAT,
    INSTANT,
    LOCAL_TIME,
    TIME_OF_DAY,
    DURATION,
    PERIOD
  }

  /** For a frequency such as {@code 2M} or {@code Q-MAR}. Only a week's name depends on its end. */
  static Conversion ofPeriod(String frequency) {
    String unit = frequency.replaceFirst("^\\d+", "").replaceFirst("(?<!W)-\\w+$", "");
    unit = FORMER_NAMES.getOrDefault(unit, unit);
    if (!unit.matches("[YQMB]|ns")
        && !PERIOD_LENGTHS.containsKey(unit)
        && !WEEK_ENDS.contains(unit)) {
      throw new IllegalArgumentException("periods of " + frequency);
    }
    return new Conversion(Kind.PERIOD, unit);
  }

  boolean losesNanoseconds() {
    return unit.equals("ns") && kind != Kind.PERIOD;
  }

  Column apply(Column raw) {
    return switch (kind) {
      case NONE -> raw;
      case UUID_TEXT ->
          regexp_replace(lower(hex(raw)), "^(.{8})(.{4})(.{4})(.{4})", "$1-$2-$3-$4-");
      case HALF_FLOAT -> halfFloat(raw);
      case INSTANT -> timestamp_micros(micros(raw));
      case LOCAL_TIME -> localTime(raw);
      case TIME_OF_DAY -> regexp_replace(substring(text(raw), 12, 15), "\\.0+$", "");
      case DURATION -> duration(raw);
      case PERIOD -> period(raw);
    };
  }

  private Column micros(Column count) {
    Column wide = count.cast(DataTypes.LongType);
    return unit.equals("ns")
        ? floorDiv(wide, 1000)
        : wide.multiply(requireNonNull(MICROS.get(unit)));
  }

  private Column duration(Column count) {
    return lit(Duration.of(1, ChronoUnit.MICROS)).multiply(micros(count));
  }

  /** By addition, since a cast from an instant would bring in the session's zone. */
  private Column localTime(Column count) {
    return lit(LocalDate.EPOCH.atStartOfDay()).plus(duration(count));
  }

  /** With all six decimals. */
  private Column text(Column count) {
    return rpad(
        regexp_replace(localTime(count).cast(DataTypes.StringType), "(:\\d\\d)$", "$1."), 26, "0");
  }

  /**
   * pandas numbers periods from the one that holds 1970-01-01, a Thursday; weeks from the one
   * before.
   */
  private Column period(Column number) {
    if (WEEK_ENDS.contains(unit)) {
      Column end = number.multiply(7).plus(WEEK_ENDS.indexOf(unit) - 4);
      return concat(day(end.minus(6)), lit("/"), day(end));
    }
    return switch (unit) {
      case "Y" -> number.plus(1970).cast(DataTypes.StringType);
      case "Q" ->
          concat(
              floorDiv(number, 4).plus(1970).cast(DataTypes.StringType),
              lit("Q"),
              pmod(number, lit(4)).plus(1).cast(DataTypes.StringType));
      case "M" ->
          substring(
              add_months(lit(LocalDate.EPOCH), number.cast(DataTypes.IntegerType))
                  .cast(DataTypes.StringType),
              1,
              7);
      case "B" -> day(number.plus(floorDiv(number.plus(3), 5).multiply(2)));
      case "ns" ->
          concat(text(number), lpad(pmod(number, lit(1000)).cast(DataTypes.StringType), 3, "0"));
      default -> substring(text(number), 1, requireNonNull(PERIOD_LENGTHS.get(unit)));
    };
  }

  private static Column day(Column days) {
    return date_from_unix_date(days.cast(DataTypes.IntegerType)).cast(DataTypes.StringType);
  }

  /** IEEE 754's binary16, low byte first: a sign, five bits of exponent and ten of fraction. */
  private static Column halfFloat(Column bytes) {
    Column bits =
        conv(regexp_replace(hex(bytes), "(..)(..)", "$2$1"), 16, 10).cast(DataTypes.IntegerType);
    Column exponent = shiftright(bits, 10).bitwiseAND(31);
    Column fraction = bits.bitwiseAND(1023);
    Column size =
        when(
                exponent.equalTo(31),
                when(fraction.equalTo(0), Double.POSITIVE_INFINITY).otherwise(Double.NaN))
            .when(exponent.equalTo(0), fraction.multiply(0x1p-24))
            .otherwise(fraction.plus(1024).multiply(pow(2.0, exponent.minus(25))));
    return size.multiply(when(bits.geq(1 << 15), -1.0).otherwise(1.0)).cast(DataTypes.FloatType);
  }

  /** Spark's div rounds towards zero. */
  private static Column floorDiv(Column number, int divisor) {
    return call_function("div", number, lit(divisor))
        .minus(when(number.mod(divisor).lt(0), 1).otherwise(0));
  }
}
