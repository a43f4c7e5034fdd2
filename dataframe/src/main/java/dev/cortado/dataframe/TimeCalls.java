package dev.cortado.dataframe;

import static org.apache.spark.sql.types.DataTypes.DateType;
import static org.apache.spark.sql.types.DataTypes.LongType;
import static org.apache.spark.sql.types.DataTypes.TimestampNTZType;

import dev.cortado.dataframe.internal.base.Types;
import dev.cortado.dataframe.internal.model.ColumnExpr;
import dev.cortado.dataframe.internal.ops.Frequency;
import dev.cortado.dataframe.internal.ops.Times;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.functions;

/**
 * The calls of {@link Series#dt()}. A time without a zone is taken as written, and one with a zone
 * in the session's. A missing value stays missing. None runs a job.
 */
public final class TimeCalls {
  private final Series series;

  TimeCalls(Series series) {
    this.series = series;
    if (!Types.isDuration(series.field.type())) {
      time();
    }
  }

  /** The year. */
  public Series year() {
    return part(functions::year);
  }

  /** The month, from 1. */
  public Series month() {
    return part(functions::month);
  }

  /** The day of the month, from 1. */
  public Series day() {
    return part(functions::dayofmonth);
  }

  /** The hour, from 0 to 23. */
  public Series hour() {
    return part(functions::hour);
  }

  /** The minute. */
  public Series minute() {
    return part(functions::minute);
  }

  /** The second. */
  public Series second() {
    return part(functions::second);
  }

  /** The quarter, from 1. */
  public Series quarter() {
    return part(functions::quarter);
  }

  /** The ISO week, from 1. */
  public Series week() {
    return part(functions::weekofyear);
  }

  /** The day of the year, from 1. */
  public Series dayOfYear() {
    return part(functions::dayofyear);
  }

  /** The day of the week: 0 for Monday, 6 for Sunday. */
  public Series dayOfWeek() {
    return part(functions::weekday);
  }

  /** The day's English name, such as Monday. */
  public Series dayName() {
    return strftime("%A");
  }

  /** The month's English name, such as January. */
  public Series monthName() {
    return strftime("%B");
  }

  /** The date without the time. */
  public Series date() {
    return series.with(time().cast(DateType));
  }

  /** Rounded down to a fixed length, such as "15min", "h" or "D". */
  public Series floor(String rule) {
    return series.with(Frequency.of(rule).floor(time(), series.field.type()));
  }

  /** The period's name, as text that sorts in order: 2024-01 for "M"; also "D", "Q" and "Y". */
  public Series toPeriod(String rule) {
    return series.with(Times.period(time(), rule));
  }

  /** As text, in Python's format, such as {@code %d %b %Y}, or Java's. */
  public Series strftime(String format) {
    return series.with(Times.format(time(), format));
  }

  /** A duration's whole days, rounded down. */
  public Series days() {
    return series.with(Times.days(duration("days")));
  }

  /** A duration's length in seconds. */
  public Series totalSeconds() {
    return series.with(Times.seconds(duration("totalSeconds")));
  }

  private Series part(UnaryOperator<Column> function) {
    // Spark would take a date's hour in the session's zone, where midnight may not exist.
    Column time = series.field.type().equals(DateType) ? time().cast(TimestampNTZType) : time();
    return series.with(function.apply(time).cast(LongType));
  }

  private Column time() {
    return series.field.require(Types::isTime, "dt()", "dates or times").column();
  }

  private ColumnExpr duration(String call) {
    return series.field.require(Types::isDuration, call, "durations, such as end.sub(start)");
  }

  @Override
  public String toString() {
    return "The times of \"%s\". Go on with year, month, dayOfWeek...".formatted(series.name());
  }
}
