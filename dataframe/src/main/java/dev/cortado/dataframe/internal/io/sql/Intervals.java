package dev.cortado.dataframe.internal.io.sql;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads an interval as drivers spell it: {@code 1 mon -2 days 03:04:05.5}, or {@code 3 hours}. */
final class Intervals {
  private static final Pattern PART =
      Pattern.compile(
          "\\s*([+-]?)(?:(\\d+):(\\d\\d):([\\d.]+)|([\\d.]+) (year|mon|day|hour|min|sec)[a-z]*)");

  /** A year and a month are as long as Python's PostgreSQL driver makes them. */
  private static final Map<String, Integer> SECONDS =
      Map.of(
          "year",
          365 * 86_400,
          "mon",
          30 * 86_400,
          "day",
          86_400,
          "hour",
          3600,
          "min",
          60,
          "sec",
          1);

  private Intervals() {}

  static Duration parse(String text) {
    Duration total = Duration.ZERO;
    Matcher part = PART.matcher(text);
    for (int at = 0; at < text.length(); at = part.end()) {
      if (!part.region(at, text.length()).lookingAt()) {
        throw new IllegalArgumentException("the interval " + text);
      }
      Duration size =
          part.group(2) == null
              ? of(part.group(5), part.group(6))
              : of(part.group(2), "hour")
                  .plus(of(part.group(3), "min"))
                  .plus(of(part.group(4), "sec"));
      total = part.group(1).equals("-") ? total.minus(size) : total.plus(size);
    }
    return total;
  }

  private static Duration of(String count, String unit) {
    BigDecimal seconds =
        new BigDecimal(count).multiply(BigDecimal.valueOf(requireNonNull(SECONDS.get(unit))));
    return Duration.of(seconds.movePointRight(6).longValueExact(), ChronoUnit.MICROS);
  }
}
