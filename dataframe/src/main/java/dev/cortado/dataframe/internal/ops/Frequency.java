package dev.cortado.dataframe.internal.ops;

import static org.apache.spark.sql.functions.add_months;
import static org.apache.spark.sql.functions.date_from_unix_date;
import static org.apache.spark.sql.functions.last_day;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.month;
import static org.apache.spark.sql.functions.pmod;
import static org.apache.spark.sql.functions.unix_date;
import static org.apache.spark.sql.functions.year;
import static org.apache.spark.sql.types.DataTypes.DateType;
import static org.apache.spark.sql.types.DataTypes.IntegerType;
import static org.apache.spark.sql.types.DataTypes.LongType;

import dev.cortado.dataframe.internal.base.FrameException;
import dev.cortado.dataframe.internal.catalyst.Micros;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.types.DataType;

/**
 * A rule such as {@code 15min}, {@code W} or {@code QE}. Times are counted in ticks, and each
 * period is known by the tick that labels it.
 *
 * @param unit how many ticks the rule spans without its multiple
 * @param anchor a tick that labels a period of one unit
 * @param byEnd whether a period is labelled by its last tick, and not its first
 */
public record Frequency(Tick tick, long unit, int multiple, long anchor, boolean byEnd) {
  private static final long DAY = 86_400_000_000L;
  private static final Pattern RULE = Pattern.compile("(\\d{0,9})([A-Za-z]+)(?:-([A-Za-z]{3}))?");

  /** From Thursday, the day of the week on which 1970 began. */
  private static final List<String> DAYS = List.of("THU", "FRI", "SAT", "SUN", "MON", "TUE", "WED");

  private static final List<String> MONTHS =
      List.of("JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC");

  /** The smallest step in which a rule counts. */
  public enum Tick {
    MICROSECOND,
    DAY,
    MONTH
  }

  public static Frequency of(String rule) {
    Matcher parts = RULE.matcher(rule.strip());
    int multiple =
        !parts.matches() ? 0 : parts.group(1).isEmpty() ? 1 : Integer.parseInt(parts.group(1));
    if (multiple == 0) {
      throw unknown(rule);
    }
    String suffix = parts.group(3) == null ? "" : parts.group(3).toUpperCase(Locale.ROOT);
    int day = DAYS.indexOf(suffix.isEmpty() ? "SUN" : suffix);
    int lastMonth = MONTHS.indexOf(suffix.isEmpty() ? "DEC" : suffix);
    int firstMonth = MONTHS.indexOf(suffix.isEmpty() ? "JAN" : suffix);
    int none = suffix.isEmpty() ? 0 : -1;
    Frequency frequency =
        switch (parts.group(2)) {
          case "ms", "L" -> new Frequency(Tick.MICROSECOND, 1_000, multiple, none, false);
          case "s", "S" -> new Frequency(Tick.MICROSECOND, 1_000_000, multiple, none, false);
          case "min", "T" -> new Frequency(Tick.MICROSECOND, 60_000_000, multiple, none, false);
          case "h", "H" -> new Frequency(Tick.MICROSECOND, DAY / 24, multiple, none, false);
          case "D", "d" -> new Frequency(Tick.DAY, 1, multiple, none, false);
          case "W", "w" -> new Frequency(Tick.DAY, 7, multiple, day, true);
          case "ME", "M" -> new Frequency(Tick.MONTH, 1, multiple, none, true);
          case "MS" -> new Frequency(Tick.MONTH, 1, multiple, none, false);
          case "QE", "Q" -> new Frequency(Tick.MONTH, 3, multiple, lastMonth, true);
          case "QS" -> new Frequency(Tick.MONTH, 3, multiple, firstMonth, false);
          case "YE", "Y", "A" -> new Frequency(Tick.MONTH, 12, multiple, lastMonth, true);
          case "YS", "AS" -> new Frequency(Tick.MONTH, 12, multiple, firstMonth, false);
          default -> throw unknown(rule);
        };
    if (frequency.anchor < 0) {
      throw unknown(rule);
    }
    return frequency;
  }

  private static FrameException unknown(String rule) {
    return new FrameException(
        "There is no frequency \"%s\". Choose from: ms, s, min, h, D, W, W-MON, ME, MS, QE, QS, YE,"
                .formatted(rule)
            + " YS; a number may come first, as in 15min.");
  }

  long step() {
    return unit * multiple;
  }

  /** Whether where periods begin depends on the earliest time. */
  boolean needsOrigin() {
    return tick == Tick.MICROSECOND ? DAY % step() != 0 : multiple > 1;
  }

  Column ticks(Column time, DataType type) {
    return switch (tick) {
      case MICROSECOND -> Micros.of(time, type);
      case DAY -> unix_date(time.cast(DateType)).cast(LongType);
      case MONTH -> year(time).minus(1970).multiply(12).plus(month(time)).minus(1).cast(LongType);
    };
  }

  /** The label of the first period, given the earliest tick. */
  Column origin(Column earliest) {
    return tick == Tick.MICROSECOND
        ? earliest.minus(pmod(earliest, lit(DAY)))
        : snap(earliest, lit(anchor), unit);
  }

  /** The label of the period that holds each tick. */
  Column period(Column ticks, Column origin) {
    return snap(ticks, origin, step());
  }

  private Column snap(Column ticks, Column origin, long step) {
    return byEnd
        ? ticks.plus(pmod(origin.minus(ticks), lit(step)))
        : ticks.minus(pmod(ticks.minus(origin), lit(step)));
  }

  /** A period's label as a date or, for periods shorter than a day, a time. */
  Column label(Column period, DataType type) {
    if (tick == Tick.MICROSECOND) {
      return Micros.to(period, type);
    }
    if (tick == Tick.DAY) {
      return date_from_unix_date(period.cast(IntegerType));
    }
    Column first = add_months(lit(LocalDate.EPOCH), period.cast(IntegerType));
    return byEnd ? last_day(first) : first;
  }

  /** Times rounded down to a multiple of this rule, which must be of a fixed length. */
  public Column floor(Column time, DataType type) {
    if (tick == Tick.MONTH || byEnd) {
      throw new FrameException(
          "floor needs a fixed length, such as 15min, h or D. For months, use toPeriod or resample.");
    }
    return label(period(ticks(time, type), lit(0L)), type);
  }
}
