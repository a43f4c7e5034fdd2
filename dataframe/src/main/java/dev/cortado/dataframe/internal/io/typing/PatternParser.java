package dev.cortado.dataframe.internal.io.typing;

import dev.cortado.dataframe.internal.base.FrameException;
import dev.cortado.dataframe.internal.base.IoFailures;
import dev.cortado.dataframe.internal.io.files.Notices;
import dev.cortado.dataframe.internal.store.Cell;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/** Reads dates and times by a pattern that the user gave. */
record PatternParser(String pattern, DateTimeFormatter formatter) implements ValueParser {
  private static final String PYTHON_LETTERS = "YymdHIMSfpbBaAzZj%";
  private static final List<String> JAVA_LETTERS =
      List.of(
          "yyyy",
          "yy",
          "MM",
          "dd",
          "HH",
          "hh",
          "mm",
          "ss",
          "SSSSSS",
          "a",
          "MMM",
          "MMMM",
          "EEE",
          "EEEE",
          "[XXX][XX]",
          "z",
          "DDD",
          "%");

  static PatternParser of(String pattern) {
    try {
      String java = pattern.contains("%") ? fromPython(pattern) : pattern;
      DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
      // Runs of one letter, quoted text, and single characters.
      List<String> parts =
          Pattern.compile("([a-zA-Z])\\1*|'[^']*'|.")
              .matcher(java)
              .results()
              .map(part -> part.group())
              .toList();
      if (parts.stream().anyMatch(part -> part.matches("Y+"))
          || (java.contains("DD") && java.contains("M"))
          || (java.contains("m") && java.contains("d") && !java.contains("M"))) {
        throw new IllegalArgumentException("the year is yyyy, the month MM and the day dd");
      }
      for (int i = 0; i < parts.size(); i++) {
        boolean touches =
            (i > 0 && isLetters(parts.get(i - 1)))
                || (i + 1 < parts.size() && isLetters(parts.get(i + 1)));
        append(builder, parts.get(i), touches);
      }
      return new PatternParser(
          pattern, builder.toFormatter(Locale.ENGLISH).withResolverStyle(ResolverStyle.STRICT));
    } catch (IllegalArgumentException e) {
      throw new FrameException(
          "dateFormat cannot use "
              + Notices.literal(pattern)
              + ": "
              + IoFailures.reason(e)
              + ". Write a pattern such as \"dd/MM/yyyy HH:mm\".",
          e);
    }
  }

  @Override
  public int read(byte[] text, long cell, long[] values, int at) {
    try {
      TemporalAccessor parsed = formatter.parse(Cell.string(text, cell));
      LocalDate date = parsed.query(TemporalQueries.localDate());
      LocalTime time = parsed.query(TemporalQueries.localTime());
      ZoneId zone = parsed.query(TemporalQueries.zone());
      if (time == null
          && (parsed.isSupported(ChronoField.HOUR_OF_AMPM)
              || parsed.isSupported(ChronoField.MINUTE_OF_HOUR))) {
        return Traits.FAILED;
      }
      Instant instant =
          (date == null ? firstDay(parsed) : date)
              .atTime(time == null ? LocalTime.MIDNIGHT : time)
              .atZone(zone == null ? ZoneOffset.UTC : zone)
              .toInstant();
      values[at] = instant.getEpochSecond() * 1_000_000 + instant.getNano() / 1000;
      int traits =
          zone != null
              ? Traits.TIME | Traits.ZONED
              : time != null ? Traits.TIME | Traits.UNZONED : Traits.UNZONED;
      return instant.getNano() % 1000 == 0 ? traits : Traits.FAILED;
    } catch (DateTimeException e) {
      // A workbook's real dates need no pattern.
      return Cell.mark(cell) == Cell.NATIVE
          ? new DateParser(true, null).read(text, cell, values, at)
          : Traits.FAILED;
    }
  }

  @Override
  public @Nullable DataType type(int traits) {
    return DateParser.typeOf(traits);
  }

  @Override
  public String noun() {
    return "a date like " + Notices.literal(pattern);
  }

  /** A pattern with no day stands for the first of its month or year. */
  private static LocalDate firstDay(TemporalAccessor parsed) {
    boolean hasMonth = parsed.isSupported(ChronoField.MONTH_OF_YEAR);
    return LocalDate.of(
        parsed.get(ChronoField.YEAR), hasMonth ? parsed.get(ChronoField.MONTH_OF_YEAR) : 1, 1);
  }

  private static void append(
      DateTimeFormatterBuilder builder, String part, boolean touchesAnother) {
    if (part.equals("yy")) {
      builder.appendValueReduced(ChronoField.YEAR, 2, 2, DateText.FIRST_SHORT_YEAR);
    } else if (part.matches("y+")) {
      builder.appendValue(ChronoField.YEAR, 4);
    } else if (part.matches("S+")) {
      builder.appendFraction(ChronoField.NANO_OF_SECOND, 1, 9, false);
    } else {
      // Between separators, dd also takes a single digit.
      builder.appendPattern(
          !touchesAnother && part.matches("dd|MM|HH|hh") ? part.substring(1) : part);
    }
  }

  private static boolean isLetters(String part) {
    return Character.isLetter(part.charAt(0));
  }

  private static String fromPython(String pattern) {
    return Pattern.compile("%-?(.)|[a-zA-Z]+")
        .matcher(pattern)
        .replaceAll(
            found -> {
              if (found.group(1) == null) {
                return "'" + found.group() + "'";
              }
              int letter = PYTHON_LETTERS.indexOf(found.group(1));
              if (letter < 0) {
                throw new IllegalArgumentException(found.group() + " is not known");
              }
              return JAVA_LETTERS.get(letter);
            });
  }
}
