package dev.cortado.dataframe.internal.ops;

import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.udf;
import static org.apache.spark.sql.types.DataTypes.StringType;
import static org.apache.spark.sql.types.DataTypes.TimestampNTZType;

import dev.cortado.dataframe.internal.base.FrameException;
import dev.cortado.dataframe.internal.base.TimeFormat;
import dev.cortado.dataframe.internal.catalyst.Micros;
import dev.cortado.dataframe.internal.model.ColumnExpr;
import java.time.Duration;
import java.time.LocalDateTime;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.api.java.UDF1;
import org.jspecify.annotations.Nullable;

/** Times as text, and durations as numbers. */
public final class Times {
  private Times() {}

  /** Spark's {@code date_format} would move a time that lies in a daylight-saving gap. */
  public static Column format(Column time, String pattern) {
    TimeFormat format = new TimeFormat(pattern, false).checked();
    UDF1<LocalDateTime, @Nullable String> write =
        value -> value == null ? null : format.format(value);
    return udf(write, StringType).apply(time.cast(TimestampNTZType));
  }

  /** The name of the period that holds each time, such as 2024-01 or 2024Q1. */
  public static Column period(Column time, String rule) {
    return format(
        time,
        switch (rule) {
          case "D" -> "uuuu-MM-dd";
          case "M", "ME" -> "uuuu-MM";
          case "Q", "QE" -> "uuuu'Q'Q";
          case "Y", "YE" -> "uuuu";
          default ->
              throw new FrameException(
                  "There is no period \"" + rule + "\". Choose from: D, M, Q, Y.");
        });
  }

  /** Whole days, rounded down. */
  public static Column days(ColumnExpr duration) {
    return Arithmetic.floorDivideWhole(
        Micros.of(duration.column(), duration.type()), lit(Duration.ofDays(1).toNanos() / 1000));
  }

  public static Column seconds(ColumnExpr duration) {
    return AsDouble.of(duration).divide(1e6);
  }
}
