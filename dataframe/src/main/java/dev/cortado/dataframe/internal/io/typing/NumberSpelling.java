package dev.cortado.dataframe.internal.io.typing;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A number as people write it, taken apart.
 *
 * @param plain the same number as Java reads it
 * @param isCode whether it is rather a code or a telephone number: 007, 32E0134, +4915112345678
 * @param hasBareExponent whether it is just digits around a capital E
 */
record NumberSpelling(
    String plain, int wholeDigits, boolean isWhole, boolean isCode, boolean hasBareExponent) {
  private static final int LEAST_TELEPHONE_DIGITS = 8;
  private static final int MOST_EXPONENT_DIGITS = 4;

  /** Null if the text is no number under these marks. */
  static @Nullable NumberSpelling of(String text, char decimal, String groupMarks) {
    StringBuilder plain = new StringBuilder(text.length());
    char sign = charAt(text, 0);
    boolean negative = sign == '-' || sign == '\u2212';
    int start = negative || sign == '+' ? 1 : 0;
    plain.append(negative ? "-" : "");
    if ((charAt(text, start) | 0x20) == 'i') {
      String word = text.substring(start).toLowerCase(Locale.ROOT);
      return word.equals("inf") || word.equals("infinity")
          ? new NumberSpelling(plain + "Infinity", 0, false, false, false)
          : null;
    }
    int at = digits(text, start, plain);
    boolean grouped = isGroupMark(text, at, decimal, groupMarks);
    if (grouped) {
      at =
          at == start || at - start > 3 || text.charAt(start) == '0' ? -1 : groups(text, at, plain);
      if (at < 0) {
        return null;
      }
    }
    int wholeEnd = at;
    int wholeDigits = plain.length() - (negative ? 1 : 0);
    if (charAt(text, at) == decimal) {
      at = digits(text, at + 1, plain.append('.'));
    }
    if (wholeDigits == 0 && at <= wholeEnd + 1) {
      return null;
    }
    if ((charAt(text, at) | 0x20) == 'e') {
      at = exponent(text, at + 1, plain.append('e'));
    }
    if (at != text.length()) {
      return null;
    }
    boolean isWhole = at == wholeEnd;
    boolean bareExponent =
        start == 0 && charAt(text, wholeEnd) == 'E' && charAt(text, wholeEnd + 1) >= '0';
    boolean isCode =
        (wholeDigits > 1 && text.charAt(start) == '0')
            || (bareExponent && charAt(text, wholeEnd + 1) == '0' && at > wholeEnd + 2)
            || (sign == '+'
                && isWhole
                && (!grouped || text.contains(" "))
                && wholeDigits >= LEAST_TELEPHONE_DIGITS);
    return new NumberSpelling(plain.toString(), wholeDigits, isWhole, isCode, bareExponent);
  }

  boolean isInfinite() {
    return plain.endsWith("Infinity");
  }

  private static boolean isGroupMark(String text, int at, char decimal, String groupMarks) {
    return charAt(text, at) != decimal && groupMarks.indexOf(charAt(text, at)) >= 0;
  }

  /** Groups have three digits; before the last they may have two, as in India. */
  private static int groups(String text, int from, StringBuilder plain) {
    char mark = text.charAt(from);
    int at = from;
    int size = 0;
    while (charAt(text, at) == mark) {
      int end = digits(text, at + 1, plain);
      size = end - at - 1;
      if (size != 3 && (size != 2 || mark != ',')) {
        return -1;
      }
      at = end;
    }
    return size == 3 ? at : -1;
  }

  private static int exponent(String text, int from, StringBuilder plain) {
    int start = from;
    if (charAt(text, start) == '-' || charAt(text, start) == '+') {
      plain.append(text.charAt(start++));
    }
    int end = digits(text, start, plain);
    return end == start || end - start > MOST_EXPONENT_DIGITS ? -1 : end;
  }

  private static int digits(String text, int from, StringBuilder plain) {
    int at = from;
    while (charAt(text, at) >= '0' && charAt(text, at) <= '9') {
      at++;
    }
    plain.append(text, from, at);
    return at;
  }

  private static char charAt(String text, int at) {
    return at < text.length() ? text.charAt(at) : '\0';
  }
}
