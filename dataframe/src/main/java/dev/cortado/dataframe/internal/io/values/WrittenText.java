package dev.cortado.dataframe.internal.io.values;

import dev.cortado.dataframe.internal.base.Marks;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Spells values as pandas does, and so that they read back the same.
 *
 * @param zone in which instants are shown; their offset is always written
 */
public record WrittenText(ZoneId zone) {
  /** One for each column, in the zone that it carries or else in the session's. */
  public static List<WrittenText> ofColumns(Dataset<?> table) {
    return ofColumns(table.schema(), Marks.sessionZone(table.sparkSession()));
  }

  public static List<WrittenText> ofColumns(StructType schema, ZoneId usual) {
    return Arrays.stream(schema.fields())
        .map(
            field ->
                new WrittenText(Objects.requireNonNullElse(Marks.zone(field.metadata()), usual)))
        .toList();
  }

  /** The text of a value, or null if it is missing. Nested values become JSON. */
  public @Nullable String of(@Nullable Object value, DataType type) {
    if (value == null) {
      return null;
    } else if (value instanceof Double || value instanceof Float) {
      return fraction((Number) value);
    } else if (value instanceof Boolean truth) {
      return truth ? "True" : "False";
    } else if (value instanceof BigDecimal number) {
      return number.toPlainString();
    } else if (value instanceof LocalDateTime time) {
      return time(time);
    } else if (value instanceof Instant instant) {
      OffsetDateTime time = withOffset(instant);
      return time(time.toLocalDateTime()) + time.getOffset().getId().replace("Z", "+00:00");
    } else if (value instanceof byte[] bytes) {
      return Base64.getEncoder().encodeToString(bytes);
    }
    return isNested(type) ? new WrittenJson(this).text(value, type) : value.toString();
  }

  /** Offsets before standard time have seconds, which few readers take; UTC stands in for those. */
  public OffsetDateTime withOffset(Instant instant) {
    ZoneOffset offset = zone.getRules().getOffset(instant);
    return instant.atOffset(offset.getTotalSeconds() % 60 == 0 ? offset : ZoneOffset.UTC);
  }

  private static boolean isNested(DataType type) {
    return type instanceof StructType || type instanceof ArrayType || type instanceof MapType;
  }

  private static @Nullable String fraction(Number number) {
    double value = number.doubleValue();
    if (!Double.isFinite(value)) {
      return Double.isNaN(value) ? null : value > 0 ? "inf" : "-inf";
    }
    String text = number.toString();
    if (text.indexOf('E') < 0 || Math.abs(value) < 1e-4 || Math.abs(value) >= 1e16) {
      return text.replace('E', 'e');
    }
    String plain = new BigDecimal(text).stripTrailingZeros().toPlainString();
    return plain.indexOf('.') < 0 ? plain + ".0" : plain;
  }

  private static String time(LocalDateTime time) {
    // LocalTime leaves out seconds that are zero.
    boolean bare = time.getSecond() == 0 && time.getNano() == 0;
    return time.toLocalDate() + " " + time.toLocalTime() + (bare ? ":00" : "");
  }
}
