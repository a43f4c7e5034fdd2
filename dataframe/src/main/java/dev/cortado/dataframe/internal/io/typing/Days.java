package dev.cortado.dataframe.internal.io.typing;

/** Counts the days from 1970 to a date, without making an object. */
final class Days {
  /** For what is no date. */
  static final int NONE = Integer.MIN_VALUE;

  static final int ISO_LENGTH = 10;

  /** By month, from 0, the days before it in a year with no leap day. */
  private static final int[] BEFORE_MONTH = {
    0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365
  };

  private static final int FROM_YEAR_1_TO_1970 = 719_162;

  private Days() {}

  static int of(int year, int month, int day) {
    if (year < 1 || month < 1 || month > 12 || day < 1) {
      return NONE;
    }
    int leapDay = leapDays(year) - leapDays(year - 1);
    if (day > BEFORE_MONTH[month] - BEFORE_MONTH[month - 1] + (month == 2 ? leapDay : 0)) {
      return NONE;
    }
    return 365 * (year - 1)
        + leapDays(year - 1)
        + BEFORE_MONTH[month - 1]
        + (month > 2 ? leapDay : 0)
        + day
        - 1
        - FROM_YEAR_1_TO_1970;
  }

  /** Reads the ten bytes of a date such as 2024-01-31. */
  static int ofIso(byte[] text, int at) {
    int century = pair(text, at);
    int year = pair(text, at + 2);
    return text[at + 4] == '-' && text[at + 7] == '-' && (century | year) >= 0
        ? of(century * 100 + year, pair(text, at + 5), pair(text, at + 8))
        : NONE;
  }

  /** From year 1 to the end of this one. */
  private static int leapDays(int year) {
    return year / 4 - year / 100 + year / 400;
  }

  /** Two digits as a number, or -1. */
  private static int pair(byte[] text, int at) {
    int tens = text[at] - '0';
    int ones = text[at + 1] - '0';
    return (tens | ones | (9 - tens) | (9 - ones)) < 0 ? -1 : tens * 10 + ones;
  }
}
