package dev.cortado.dataframe.internal.model;

import dev.cortado.dataframe.internal.base.FrameException;
import dev.cortado.dataframe.internal.base.Types;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.sql.types.DateType;
import org.jspecify.annotations.Nullable;

/** A pattern of {@link DecimalFormat}'s for numbers, or {@link DateTimeFormatter}'s for times. */
public record ValueFormat(String pattern, @Nullable ZoneId zone) {
  private static final Pattern TIME_PART = Pattern.compile("([A-Za-z])\\1*|'([^']*)'|.");
  private static final Map<String, String> EXCELS_LETTERS =
      Map.of("E", "ddd", "EE", "ddd", "EEE", "ddd", "EEEE", "dddd", "a", "AM/PM", "y", "yyyy");

  /** Throws unless the pattern suits the column. */
  public static ValueFormat of(Field column, String pattern) {
    column.require(t -> Types.isNumber(t) || Types.isTime(t), "format", "numbers, dates or times");
    boolean time = Types.isTime(column.type());
    Object day =
        column.type() instanceof DateType ? LocalDate.EPOCH : LocalDate.EPOCH.atStartOfDay();
    Object sample = !time ? 1 : column.expr().isZoned() ? Instant.EPOCH : day;
    return new ValueFormat(pattern, time ? column.expr().zone() : null)
        .checked(sample, column.describe());
  }

  /** Throws unless the pattern can write the sample, which is a value of {@code what}. */
  public ValueFormat checked(Object sample, String what) {
    try {
      // Python's %.2f is a pattern too, which multiplies by a hundred.
      if (pattern.matches(".*(%\\.?\\d*[A-Za-z]|\\{.*}).*")) {
        throw new IllegalArgumentException("it is Python's");
      }
      var unused = text(sample);
    } catch (IllegalArgumentException | DateTimeException e) {
      throw new FrameException(
          "\"%s\" is no format for %s (%s). Write one such as %s."
              .formatted(
                  pattern, what, e.getMessage(), zone != null ? "d MMM yyyy" : "#,##0.00 or 0.0%"),
          e);
    }
    return this;
  }

  public String text(Object value) {
    if (zone == null) {
      return numbers()
          .format(value instanceof Float real ? new BigDecimal(real.toString()) : value);
    }
    return DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH)
        .format(value instanceof Instant instant ? instant.atZone(zone) : (TemporalAccessor) value);
  }

  /** The same in Excel's notation; null if it has none. */
  public @Nullable String forExcel() {
    return zone == null ? numberForExcel() : timeForExcel();
  }

  private DecimalFormat numbers() {
    DecimalFormat format =
        new DecimalFormat(pattern, DecimalFormatSymbols.getInstance(Locale.ROOT));
    format.setRoundingMode(RoundingMode.HALF_UP); // As a spreadsheet rounds.
    return format;
  }

  private @Nullable String numberForExcel() {
    DecimalFormat format = numbers();
    Matcher digits =
        Pattern.compile("[#0,.]*[#0](E0+)?").matcher(pattern.replaceAll("'[^']*'", ""));
    if (!digits.find() || format.getMultiplier() == 1000) {
      return null;
    }
    String number = digits.group().replace("E", "E+");
    UnaryOperator<String> around =
        text -> format.getMultiplier() == 100 ? literal(text).replace("\\%", "%") : literal(text);
    String positive =
        around.apply(format.getPositivePrefix())
            + number
            + around.apply(format.getPositiveSuffix());
    return pattern.contains(";")
        ? positive
            + ";"
            + around.apply(format.getNegativePrefix())
            + number
            + around.apply(format.getNegativeSuffix())
        : positive;
  }

  private @Nullable String timeForExcel() {
    StringBuilder code = new StringBuilder();
    for (Matcher part = TIME_PART.matcher(pattern); part.find(); ) {
      String letters = part.group();
      if (part.group(1) == null) {
        code.append(literal(part.group(2) != null ? part.group(2) : letters));
      } else if (EXCELS_LETTERS.containsKey(letters)) {
        code.append(EXCELS_LETTERS.get(letters));
      } else if (letters.matches("[yuMdHhms]+")) {
        code.append(letters.toLowerCase(Locale.ROOT).replace('u', 'y'));
      } else {
        return null;
      }
    }
    return code.toString();
  }

  private static String literal(String text) {
    return text.replaceAll("[^ :]", "\\\\$0");
  }
}
