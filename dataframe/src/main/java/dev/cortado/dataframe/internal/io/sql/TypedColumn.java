package dev.cortado.dataframe.internal.io.sql;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.function.Consumer;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/** A column of the type that the database declares. */
final class TypedColumn implements ResultColumn {
  /** Drivers give an infinity as the last year that they have; Spark's times end near here. */
  private static final int INFINITE_YEAR = 290_000;

  private static final LocalDateTime FIRST = LocalDateTime.of(1, 1, 1, 0, 0);
  private static final LocalDateTime LAST = LocalDateTime.of(9999, 12, 31, 23, 59, 59, 999_999_000);

  private final DataType type;
  private final Getter getter;
  private boolean infinite;
  private boolean nanoseconds;

  TypedColumn(DataType type, Getter getter) {
    this.type = type;
    this.getter = getter;
  }

  @Override
  public List<DataType> slots() {
    return List.of(type);
  }

  @Override
  public void fetch(ResultSet row, @Nullable Object[] values, int first) throws SQLException {
    Object value = getter.get(row);
    if (value instanceof LocalDate day) {
      value = finite(day.atStartOfDay()).toLocalDate();
    } else if (value instanceof LocalDateTime time) {
      value = finite(time);
    } else if (value instanceof OffsetDateTime time) {
      LocalDateTime local = finite(time.toLocalDateTime());
      value =
          local.toInstant(local.getYear() == time.getYear() ? time.getOffset() : ZoneOffset.UTC);
    }
    values[first] = value;
  }

  @Override
  public Column combine(List<Column> slots, Consumer<String> notice) {
    if (infinite) {
      notice.accept(
          "has infinity, which was read as the end of the year 9999, or -infinity, as the start of the year 1.");
    }
    if (nanoseconds) {
      notice.accept("has nanoseconds, and was read to the microsecond.");
    }
    return slots.get(0);
  }

  /** As Python's drivers do, so that comparisons still hold. */
  private LocalDateTime finite(LocalDateTime time) {
    if (Math.abs(time.getYear()) < INFINITE_YEAR) {
      nanoseconds |= time.get(ChronoField.NANO_OF_SECOND) % 1000 != 0;
      return time;
    }
    infinite = true;
    return time.getYear() < 0 ? FIRST : LAST;
  }
}
