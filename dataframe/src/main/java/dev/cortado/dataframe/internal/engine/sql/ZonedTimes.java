package dev.cortado.dataframe.internal.engine.sql;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.TimeZoneAwareExpression;
import org.apache.spark.sql.catalyst.expressions.TruncTimestamp;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.TimestampType;
import org.jspecify.annotations.Nullable;

/**
 * Instants on a zone's clocks. Away from a clock change that is UTC's arithmetic on a shifted time,
 * and Java's rules say by how much. Near one, Spark's own code computes the expression.
 */
final class ZonedTimes {
  private static final long DAY_MICROS = 86_400_000_000L;

  /** More than any offset, and than the distance from a time to the start of its day. */
  private static final int MARGIN_DAYS = 3;

  private static final Set<String> CLOCK_PARTS = Set.of("Hour", "Minute", "Second");

  private final List<SparkCall> calls;
  private final Map<ZoneId, SparkCall> offsets = new HashMap<>();

  ZonedTimes(List<SparkCall> calls) {
    this.calls = calls;
  }

  /** {@code general} is the call of Spark's code. */
  Optional<String> print(Call call, String general) {
    Expression expression = call.expression();
    if (!(expression instanceof TimeZoneAwareExpression zoned) || expression.children().isEmpty()) {
      return Optional.empty();
    }
    Expression time = expression.children().last();
    boolean fromInstant = time.dataType() instanceof TimestampType;
    boolean toInstant = call.type() instanceof TimestampType;
    boolean converts =
        expression instanceof Cast
            && SqlTypes.isTime(time.dataType())
            && (SqlTypes.isTime(call.type()) || call.type() instanceof DateType);
    if (!converts
        && !CLOCK_PARTS.contains(Call.name(expression))
        && !(expression instanceof TruncTimestamp)) {
      return Optional.empty();
    }
    String given = call.printer().apply(time);
    String offset = offset(zoned.zoneId(), given);
    String shown = fromInstant ? shifted(given, "+", offset) : given;
    Expression inUtc = (Expression) zoned.withTimeZone("UTC");
    try {
      String value =
          Functions.print(
              new Call(inUtc, part -> part.equals(time) ? shown : call.printer().apply(part)));
      // The start of a month is not on the day of the time, so it has an offset of its own.
      String result = toInstant ? shifted(value, "-", offset(zoned.zoneId(), value)) : value;
      return Optional.of("coalesce(" + result + ", " + general + ")");
    } catch (Unlisted e) {
      return Optional.empty();
    }
  }

  private static String shifted(String time, String sign, String micros) {
    return "make_timestamp(epoch_us(" + time + ") " + sign + " " + micros + ")";
  }

  /** Null near a clock change. It is asked for by the day, so most calls find it remembered. */
  private String offset(ZoneId zone, String time) {
    SparkCall call = offsets.get(zone);
    if (call == null) {
      ZoneRules rules = zone.getRules();
      call =
          new SparkCall(
              DataTypes.LongType,
              List.of(DataTypes.LongType),
              () -> day -> day.isNullAt(0) ? null : steadyOffset(rules, day.getLong(0)));
      offsets.put(zone, call);
      calls.add(call);
    }
    return call.sql(List.of("epoch_us(" + time + ") // " + DAY_MICROS));
  }

  private static @Nullable Long steadyOffset(ZoneRules rules, long day) {
    Instant from = Instant.EPOCH.plus(Duration.ofDays(day - MARGIN_DAYS));
    ZoneOffsetTransition next = rules.nextTransition(from);
    return next != null && next.getInstant().isBefore(from.plus(Duration.ofDays(2 * MARGIN_DAYS)))
        ? null
        : (Long) TimeUnit.SECONDS.toMicros(rules.getOffset(from).getTotalSeconds());
  }
}
