package dev.cortado.dataframe.internal.ops;

import dev.cortado.dataframe.internal.base.FrameException;
import java.io.Serializable;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A format of times: Python's, such as {@code %d/%m/%Y}, or else Java's. Safe on any thread. */
final class TimeFormat implements Serializable {
  private static final long serialVersionUID = 1L;

  /** Python reads two-digit years as 1969 to 2068. */
  private static final int FIRST_SHORT_YEAR = 1969;

  private final String pattern;
  private final boolean forReading;
  private transient volatile @Nullable DateTimeFormatter formatter;

  TimeFormat(String pattern, boolean forReading) {
    this.pattern = pattern;
    this.forReading = forReading;
  }

  /** Fails now, and not on an executor, if the pattern is wrong. */
  TimeFormat checked() {
    formatter = build();
    return this;
  }

  String format(TemporalAccessor time) {
    return formatter().format(time);
  }

  /** What the text says, or null if it does not fit. */
  @Nullable TemporalAccessor read(String text) {
    try {
      return formatter().parse(text.strip());
    } catch (DateTimeException e) {
      return null;
    }
  }

  /** The time that {@link #read} found, in its own zone or else in UTC. */
  static ZonedDateTime complete(TemporalAccessor parsed) {
    LocalDate date = parsed.query(TemporalQueries.localDate());
    if (date == null) {
      date =
          LocalDate.of(
              parsed.isSupported(ChronoField.YEAR) ? parsed.get(ChronoField.YEAR) : 1900,
              parsed.isSupported(ChronoField.MONTH_OF_YEAR)
                  ? parsed.get(ChronoField.MONTH_OF_YEAR)
                  : 1,
              parsed.isSupported(ChronoField.DAY_OF_MONTH)
                  ? parsed.get(ChronoField.DAY_OF_MONTH)
                  : 1);
    }
    LocalTime time = parsed.query(TemporalQueries.localTime());
    if (time == null && parsed.isSupported(ChronoField.HOUR_OF_AMPM)) {
      throw new FrameException(
          "The format has a 12-hour clock but no AM or PM. Use a 24-hour clock.");
    }
    ZoneId zone = parsed.query(TemporalQueries.zone());
    return ZonedDateTime.of(
        date,
        Objects.requireNonNullElse(time, LocalTime.MIDNIGHT),
        Objects.requireNonNullElse(zone, ZoneOffset.UTC));
  }

  private DateTimeFormatter formatter() {
    DateTimeFormatter known = formatter;
    if (known == null) {
      known = build();
      formatter = known;
    }
    return known;
  }

  private DateTimeFormatter build() {
    DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
    try {
      if (pattern.contains("%")) {
        appendPython(builder);
      } else {
        // Strict parsing takes a year "y" only with an era.
        builder.appendPattern(pattern);
        if (pattern.contains("y")) {
          builder.parseDefaulting(ChronoField.ERA, 1);
        }
      }
    } catch (IllegalArgumentException e) {
      throw new FrameException(
          "\"%s\" is not a time format (%s). Write one like %%d/%%m/%%Y or dd/MM/yyyy."
              .formatted(pattern, e.getMessage()),
          e);
    }
    return builder.toFormatter(Locale.US).withResolverStyle(ResolverStyle.STRICT);
  }

  private void appendPython(DateTimeFormatterBuilder builder) {
    // In %Y%m%d only the widths tell the fields apart.
    boolean padded = !forReading || pattern.matches(".*%[YymdHMS]%[YymdHMS].*");
    int next = 0;
    while (next < pattern.length()) {
      char c = pattern.charAt(next++);
      if (c != '%' || next == pattern.length()) {
        builder.appendLiteral(c);
        continue;
      }
      char code = pattern.charAt(next++);
      switch (code) {
        case 'd', 'H' -> builder.appendPattern(String.valueOf(code).repeat(padded ? 2 : 1));
        case 'm' -> builder.appendPattern(padded ? "MM" : "M");
        case 'I' -> builder.appendPattern(padded ? "hh" : "h");
        case 'M' -> builder.appendPattern(padded ? "mm" : "m");
        case 'S' -> builder.appendPattern(padded ? "ss" : "s");
        case 'j' -> builder.appendPattern(padded ? "DDD" : "D");
        case 'Y' -> builder.appendValue(ChronoField.YEAR, 4);
        case 'y' -> builder.appendValueReduced(ChronoField.YEAR, 2, 2, FIRST_SHORT_YEAR);
        case 'f' ->
            builder.appendFraction(
                ChronoField.NANO_OF_SECOND, forReading ? 1 : 6, forReading ? 9 : 6, false);
        case 'b' -> builder.appendPattern("MMM");
        case 'B' -> builder.appendPattern("MMMM");
        case 'a' -> builder.appendPattern("EEE");
        case 'A' -> builder.appendPattern("EEEE");
        case 'p' -> builder.appendPattern("a");
        case 'F' -> builder.appendPattern("uuuu-MM-dd");
        case 'T' -> builder.appendPattern("HH:mm:ss");
        case 'z' -> builder.appendPattern(forReading ? "[XXX][XX]" : "[xx]");
        case '%' -> builder.appendLiteral('%');
        default -> throw new IllegalArgumentException("%" + code + " is not known");
      }
    }
  }

  @Override
  public String toString() {
    return pattern;
  }
}
