package dev.cortado.dataframe.internal.catalyst;

import static org.apache.spark.sql.types.DataTypes.DateType;
import static org.apache.spark.sql.types.DataTypes.LongType;
import static org.apache.spark.sql.types.DataTypes.TimestampNTZType;

import java.time.Instant;
import java.time.ZoneId;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.PreciseTimestampConversion;
import org.apache.spark.sql.classic.ExpressionUtils;
import org.apache.spark.sql.types.DataType;
import scala.Option;

/**
 * Times and durations as the counts of microseconds that Spark stores. Its public functions for
 * this go through the session's time zone, and so move a time that lies in a daylight-saving gap.
 */
public final class Micros {
  private Micros() {}

  /** A duration's length, or a time's distance from the start of 1970. */
  public static Column of(Column value, DataType type) {
    DataType stored = type.equals(DateType) ? TimestampNTZType : type;
    return reinterpret(value.cast(stored), stored, LongType);
  }

  public static long of(Instant time) {
    return time.getEpochSecond() * 1_000_000 + time.getNano() / 1000;
  }

  /** The time or duration of this type; a date becomes a time without a zone. */
  public static Column to(Column micros, DataType type) {
    return reinterpret(
        micros.cast(LongType), LongType, type.equals(DateType) ? TimestampNTZType : type);
  }

  /** A cast that takes this zone, and not the session's, between instants and other types. */
  public static Column cast(Column value, DataType type, ZoneId zone) {
    return Catalyst.column(
        new Cast(ExpressionUtils.expression(value), type, Option.apply(zone.getId())));
  }

  private static Column reinterpret(Column value, DataType from, DataType to) {
    return Catalyst.column(
        new PreciseTimestampConversion(ExpressionUtils.expression(value), from, to));
  }
}
