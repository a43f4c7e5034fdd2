package dev.cortado.dataframe.internal.io.sql;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Turns values into what a driver takes for a {@code ?}. */
final class SqlValues {
  private static final DateTimeFormatter SECONDS =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);
  private static final DateTimeFormatter MICROS =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSS", Locale.ROOT);

  private SqlValues() {}

  static @Nullable Object of(@Nullable Object value, SqlDialect dialect) {
    if (value instanceof Instant instant) {
      return of(instant.atOffset(ZoneOffset.UTC), dialect);
    } else if (value instanceof ZonedDateTime time) {
      return of(time.toOffsetDateTime(), dialect);
    } else if (value instanceof LocalDateTime time && dialect == SqlDialect.MYSQL) {
      // MySQL's own driver takes MariaDB 10 for a server with no fractions of seconds, and drops
      // them.
      return MICROS.format(time);
    }
    return dialect == SqlDialect.SQLITE ? forSqlite(value) : value;
  }

  /** A duration as the text or number that its column takes. */
  static Object duration(Duration length, SqlDialect dialect) {
    Duration size = length.abs();
    return dialect == SqlDialect.SQLITE || dialect == SqlDialect.OTHER
        ? length.getSeconds() + length.getNano() / 1e9
        : String.format(
            Locale.ROOT,
            "%s%02d:%02d:%02d.%06d",
            length.isNegative() ? "-" : "",
            size.toHours(),
            size.toMinutesPart(),
            size.toSecondsPart(),
            size.toNanosPart() / 1000);
  }

  /**
   * SQLite compares times as text, so they are spelt as its own functions and Python spell them.
   */
  private static @Nullable Object forSqlite(@Nullable Object value) {
    if (value instanceof LocalDateTime time) {
      return (time.get(ChronoField.NANO_OF_SECOND) == 0 ? SECONDS : MICROS).format(time);
    } else if (value instanceof OffsetDateTime time) {
      return forSqlite(time.toLocalDateTime()) + time.getOffset().getId().replace("Z", "+00:00");
    } else if (value instanceof LocalTime time) {
      return DateTimeFormatter.ISO_LOCAL_TIME.format(time);
    } else if (value instanceof BigDecimal number) {
      // The driver would send text, which is greater than every number.
      return isLong(number) ? (Object) number.longValue() : (Object) number.doubleValue();
    }
    return value;
  }

  static boolean isLong(BigDecimal number) {
    return BigDecimal.valueOf(number.longValue()).compareTo(number) == 0;
  }
}
