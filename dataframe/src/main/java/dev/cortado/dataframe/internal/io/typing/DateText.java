package dev.cortado.dataframe.internal.io.typing;

import static dev.cortado.dataframe.internal.base.TimeFormat.FIRST_SHORT_YEAR;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.List;
import java.util.Locale;

/** A cursor over one cell that may be a date. It lives for one call. */
final class DateText {
  private static final long MICROS_PER_SECOND = 1_000_000;
  private static final int NONE = -1;
  private static final int MOST_OFFSET = 18 * 3600;
  private static final List<String> MONTHS =
      List.of(
          "january",
          "february",
          "march",
          "april",
          "may",
          "june",
          "july",
          "august",
          "september",
          "october",
          "november",
          "december");

  private final byte[] text;
  private final int end;
  private int at;

  /** How many digits the last number had. */
  private int digits;

  private long micros;

  DateText(byte[] text, int start, int end) {
    this.text = text;
    this.at = start;
    this.end = end;
  }

  long micros() {
    return micros;
  }

  /** Reads the whole text and returns its {@link Traits}. */
  int read(boolean dayFirst) {
    int traits = takeIsoDate() ? 0 : date(dayFirst);
    if (Traits.has(traits, Traits.FAILED) || at == end) {
      return traits | Traits.UNZONED;
    }
    take(',');
    if (!(take(' ') || take('T')) || !time()) {
      return Traits.FAILED;
    }
    if (at == end) {
      return traits | Traits.TIME | Traits.UNZONED;
    }
    int zone = zone();
    return at == end ? traits | zone : Traits.FAILED;
  }

  /** Most dates in large files are 2024-01-31, which needs none of the search below. */
  private boolean takeIsoDate() {
    boolean found = end - at >= Days.ISO_LENGTH && set(Days.ofIso(text, at)) == 0;
    at += found ? Days.ISO_LENGTH : 0;
    return found;
  }

  private int date(boolean dayFirst) {
    int first = number();
    int firstDigits = digits;
    if (first == NONE) {
      return monthNameFirst();
    }
    int mark = peek();
    if (mark != '-' && mark != '/' && mark != '.' && mark != ' ') {
      return Traits.FAILED;
    }
    at++;
    int second = number();
    int secondDigits = digits;
    if (second == NONE) {
      take(' ');
      int month = monthName();
      return firstDigits <= 2 && (take(' ') || take(mark)) ? yearThen(month, first) : Traits.FAILED;
    }
    if (mark == ' ' || secondDigits > 2 || !take(mark)) {
      return Traits.FAILED;
    }
    if (firstDigits == 4) {
      int day = number();
      // 2024.1.5 is a version more often than a date.
      return digits > 2 || (mark == '.' && secondDigits + digits < 4)
          ? Traits.FAILED
          : set(Days.of(first, second, day));
    }
    return firstDigits > 2
        ? Traits.FAILED
        : yearLast(first, second, firstDigits + secondDigits == 4, mark, dayFirst);
  }

  private int yearLast(int first, int second, boolean padded, int mark, boolean dayFirst) {
    int start = at;
    int last = number();
    at = start;
    if (digits == 2 && !padded && mark != '/') {
      return Traits.FAILED;
    }
    boolean couldBeYearFirst = digits == 2 && padded && second <= 12 && last >= 1 && last <= 31;
    return (dayFirst ? yearThen(second, first) : yearThen(first, second))
        | (first == second ? 0 : Traits.LOCAL)
        | (couldBeYearFirst ? 0 : Traits.YEAR_LAST);
  }

  /** Jan 31, 2024. */
  private int monthNameFirst() {
    int month = monthName();
    if (month == NONE || !(take(' ') || take('-'))) {
      return Traits.FAILED;
    }
    int day = number();
    take(',');
    return take(' ') || take('-') ? yearThen(month, day) | Traits.YEAR_LAST : Traits.FAILED;
  }

  private int yearThen(int month, int day) {
    int year = number();
    if (digits == 2) {
      return set(
              Days.of(FIRST_SHORT_YEAR + Math.floorMod(year - FIRST_SHORT_YEAR, 100), month, day))
          | Traits.SHORT_YEAR;
    }
    return digits == 4 ? set(Days.of(year, month, day)) : Traits.FAILED;
  }

  private int set(int day) {
    if (day == Days.NONE) {
      return Traits.FAILED;
    }
    micros = day * DateParser.MICROS_PER_DAY;
    return 0;
  }

  private boolean time() {
    int hour = number();
    int minute = digits <= 2 && take(':') ? twoDigits() : NONE;
    int second = take(':') ? twoDigits() : 0;
    if (take('.') && !fraction()) {
      return false;
    }
    if (at < end) {
      take(' ');
      boolean afternoon = takeWord("pm");
      if (afternoon || takeWord("am")) {
        hour = hour < 1 || hour > 12 ? NONE : hour % 12 + (afternoon ? 12 : 0);
      }
    }
    micros += (hour * 3600L + minute * 60L + second) * MICROS_PER_SECOND;
    return hour >= 0 && hour < 24 && minute >= 0 && minute < 60 && second >= 0 && second < 60;
  }

  /** Spark keeps microseconds, so a finer time is not read rather than cut. */
  private boolean fraction() {
    long fraction = number();
    long nanos = fraction * (long) Math.pow(10, 9 - digits);
    micros += nanos / 1000;
    return fraction != NONE && nanos % 1000 == 0;
  }

  /** Reads an offset, and returns its {@link Traits}. */
  private int zone() {
    take(' ');
    if (take('Z') || takeWord("utc") || takeWord("gmt")) {
      return Traits.ofOffset(0);
    }
    int sign = take('+') ? 1 : take('-') ? -1 : 0;
    int number = number();
    int hours = digits == 4 ? number / 100 : digits == 2 ? number : NONE;
    int minutes = digits == 4 ? number % 100 : take(':') ? twoDigits() : 0;
    int seconds = hours * 3600 + minutes * 60;
    micros -= MICROS_PER_SECOND * sign * seconds;
    return sign != 0 && hours >= 0 && minutes >= 0 && minutes < 60 && seconds <= MOST_OFFSET
        ? Traits.ofOffset(sign * seconds)
        : Traits.FAILED;
  }

  /** An English month, by three letters or more. */
  private int monthName() {
    int start = at;
    while ((peek() | 0x20) >= 'a' && (peek() | 0x20) <= 'z') {
      at++;
    }
    if (at - start < 3 || at - start > 9) {
      return NONE;
    }
    String name = new String(text, start, at - start, ISO_8859_1).toLowerCase(Locale.ROOT);
    take('.');
    for (int month = 0; month < MONTHS.size(); month++) {
      if (MONTHS.get(month).startsWith(name)) {
        return month + 1;
      }
    }
    return NONE;
  }

  private int twoDigits() {
    int number = number();
    return digits == 2 ? number : NONE;
  }

  private int number() {
    int position = at;
    int limit = Math.min(end, at + 9);
    int number = 0;
    while (position < limit && text[position] >= '0' && text[position] <= '9') {
      number = number * 10 + text[position++] - '0';
    }
    digits = position - at;
    at = position;
    return digits == 0 ? NONE : number;
  }

  private boolean takeWord(String word) {
    for (int i = 0; i < word.length(); i++) {
      if (at + i >= end || (text[at + i] | 0x20) != word.charAt(i)) {
        return false;
      }
    }
    at += word.length();
    return true;
  }

  private boolean take(int character) {
    boolean found = peek() == character;
    at += found ? 1 : 0;
    return found;
  }

  private int peek() {
    return at < end ? text[at] : 0;
  }
}
