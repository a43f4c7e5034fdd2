package dev.cortado.dataframe.internal.io.typing;

import dev.cortado.dataframe.internal.store.Cell;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/**
 * Reads dates, with or without a time, as microseconds since 1970.
 *
 * @param dayFirst how to take 01/02/2024; 2024-02-01 and 1 Feb 2024 are read either way
 * @param asked the type that the user named
 */
record DateParser(boolean dayFirst, @Nullable DataType asked) implements ValueParser {
  static final long MICROS_PER_DAY = 86_400_000_000L;

  @Override
  public int read(byte[] text, long cell, long[] values, int at) {
    DateText date = new DateText(text, Cell.start(cell), Cell.end(cell));
    int traits = date.read(dayFirst);
    values[at] = date.micros();
    if (DataTypes.DateType.equals(asked)) {
      boolean isDate = values[at] % MICROS_PER_DAY == 0 && !Traits.has(traits, Traits.ZONED);
      return isDate ? traits & ~Traits.TIME : Traits.FAILED;
    }
    return traits;
  }

  @Override
  public int readAlike(byte[] text, long[] cells, int from, long[] values, int traits) {
    if (!Traits.has(traits, Traits.UNZONED)) {
      return from;
    }
    for (int at = from; at < cells.length; at++) {
      int day =
          Cell.length(cells[at]) == Days.ISO_LENGTH
              ? Days.ofIso(text, Cell.start(cells[at]))
              : Days.NONE;
      if (day == Days.NONE) {
        return at;
      }
      values[at] = day * MICROS_PER_DAY;
    }
    return cells.length;
  }

  @Override
  public @Nullable DataType type(int traits) {
    return typeOf(
        asked == null || asked.equals(DataTypes.DateType) ? traits : traits | Traits.TIME);
  }

  @Override
  public String noun() {
    return "a date";
  }

  /** A time with no zone stays as written; one with a zone is an instant; a mix is neither. */
  static @Nullable DataType typeOf(int traits) {
    if (Traits.has(traits, Traits.ZONED)) {
      return Traits.has(traits, Traits.UNZONED) ? null : DataTypes.TimestampType;
    }
    return Traits.has(traits, Traits.TIME) ? DataTypes.TimestampNTZType : DataTypes.DateType;
  }
}
