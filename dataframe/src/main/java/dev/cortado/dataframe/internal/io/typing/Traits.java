package dev.cortado.dataframe.internal.io.typing;

import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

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

  /** A number such as 12E3, as codes are also written. */
  static final int BARE_EXPONENT = 1 << 11;

  /**
   * From here on lie a time's offset in quarter hours, and its complement. Two different offsets,
   * or-ed, share a bit between those halves.
   */
  private static final int OFFSET_SHIFT = 12;

  private static final int QUARTER_HOUR = 900;

  private Traits() {}

  /** The traits of a time that is so many seconds ahead of UTC. */
  static int ofOffset(int seconds) {
    int quarters = (seconds / QUARTER_HOUR) & 0xFF;
    int halves = seconds % QUARTER_HOUR == 0 ? quarters | (quarters ^ 0xFF) << Byte.SIZE : 0xFFFF;
    return TIME | ZONED | halves << OFFSET_SHIFT;
  }

  /** The offset that all of a column's times have, if there is one. */
  static @Nullable ZoneOffset offset(int traits) {
    byte quarters = (byte) (traits >> OFFSET_SHIFT);
    byte complement = (byte) (traits >> (OFFSET_SHIFT + Byte.SIZE));
    return quarters == ~complement ? ZoneOffset.ofTotalSeconds(quarters * QUARTER_HOUR) : null;
  }

  static boolean has(int traits, int any) {
    return (traits & any) != 0;
  }
}
