package dev.cortado.job;

import dev.cortado.dataframe.internal.base.FrameException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/** Reads the text of a {@code -p} as the type of its variable. */
public final class ParameterText {
  private static final Map<String, Function<String, Object>> READERS =
      Map.ofEntries(
          Map.entry("string", text -> text),
          Map.entry("int", Integer::valueOf),
          Map.entry("integer", Integer::valueOf),
          Map.entry("long", Long::valueOf),
          Map.entry("double", text -> finite(new BigDecimal(text).doubleValue())),
          Map.entry("float", text -> finite(new BigDecimal(text).floatValue())),
          Map.entry("boolean", ParameterText::truth),
          Map.entry("bigdecimal", BigDecimal::new),
          Map.entry("localdate", LocalDate::parse),
          Map.entry("localdatetime", LocalDateTime::parse),
          Map.entry("instant", Instant::parse),
          Map.entry("path", Path::of));

  private ParameterText() {}

  /** Takes a type's name, with or without its package. */
  public static boolean canBe(String type) {
    return READERS.containsKey(key(type));
  }

  public static Object read(String name, String type, String text) {
    Function<String, Object> reader = READERS.get(key(type));
    if (reader == null) {
      throw new FrameException(
          "-p cannot set %s, whose type is %s. Declare it as a String, and convert that in the next cell."
              .formatted(name, type));
    }
    try {
      return reader.apply(text);
    } catch (IllegalArgumentException | DateTimeException e) {
      throw new FrameException(
          "The parameter %s has the type %s, and '%s' is not of that type."
              .formatted(name, type, text),
          e);
    }
  }

  private static String key(String type) {
    return type.substring(type.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
  }

  private static Number finite(Number number) {
    if (Double.isInfinite(number.doubleValue())) {
      throw new NumberFormatException("out of range");
    }
    return number;
  }

  private static boolean truth(String text) {
    String word = text.toLowerCase(Locale.ROOT);
    if (!word.equals("true") && !word.equals("false")) {
      throw new IllegalArgumentException("neither true nor false");
    }
    return word.equals("true");
  }
}
