package dev.cortado.dataframe.internal.io.typing;

/**
 * The bits by which a {@link ValueParser} describes a cell. Those of a column are its cells',
 * or-ed.
 */
final class Traits {
  /** The text cannot be read this way. */
  static final int FAILED = 1;

  /** A number that the type would not give back, such as 02134. Comes with {@link #FAILED}. */
  static final int CODE = 1 << 1;

  /** The value is the bits of a double. */
  static final int FRACTION = 1 << 2;

  /** A whole number that no double holds exactly. */
  static final int HUGE = 1 << 3;

  /** The other convention, of decimal marks or of day and month, would read it differently. */
  static final int LOCAL = 1 << 4;

  static final int HAS_COMMA = 1 << 5;
  static final int TIME = 1 << 6;
  static final int ZONED = 1 << 7;
  static final int UNZONED = 1 << 8;
  static final int SHORT_YEAR = 1 << 9;

  /** The date cannot be yy/mm/dd. */
  static final int YEAR_LAST = 1 << 10;

  private Traits() {}

  static boolean has(int traits, int any) {
    return (traits & any) != 0;
  }
}
