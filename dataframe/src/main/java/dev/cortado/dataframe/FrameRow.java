package dev.cortado.dataframe;

import dev.cortado.dataframe.ops.Fetch;
import dev.cortado.dataframe.udf.Lambda1;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/**
 * One row, as a lambda of {@link DataFrame#apply} or {@link DataFrame#filter} sees it. A missing
 * value is null, or NaN from {@link #getDouble}. If the lambda trips over one, its result is
 * missing.
 */
public final class FrameRow {
  private final Map<String, Integer> places;
  private final Row row;
  private boolean gaveMissing;

  private FrameRow(Map<String, Integer> places, Row row) {
    this.places = places;
    this.row = row;
  }

  static Map<String, Integer> places(List<String> names) {
    Map<String, Integer> places = new LinkedHashMap<>();
    for (int i = 0; i < names.size(); i++) {
      places.putIfAbsent(names.get(i), i);
    }
    return places;
  }

  static <R> @Nullable R call(
      Lambda1<FrameRow, R> function, Map<String, Integer> places, Row values) throws Exception {
    FrameRow row = new FrameRow(places, values);
    try {
      return function.apply(row);
    } catch (NullPointerException e) {
      if (row.gaveMissing) {
        return null;
      }
      throw e;
    }
  }

  /** A column's value; dates and times are {@code java.time} values. */
  public @Nullable Object get(String column) {
    Integer place = places.get(column);
    if (place == null) {
      throw new FrameException(
          "There is no column \"" + column + "\". " + Spelling.advice(column, places.keySet()));
    }
    Object value = Fetch.toJava(row.get(place));
    gaveMissing |= value == null;
    if (value instanceof java.sql.Timestamp time) {
      return time.toInstant();
    }
    return value instanceof java.sql.Date date ? date.toLocalDate() : value;
  }

  /** A column's value as the type that the caller expects, as with Spark's Row. */
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  public <T> @Nullable T getAs(String column) {
    return (T) get(column);
  }

  /** Whether a column's value is missing. */
  public boolean isna(String column) {
    return get(column) == null;
  }

  /** Any number as a double, or NaN if it is missing. */
  public double getDouble(String column) {
    Number number = typed(column, Number.class);
    return number == null ? Double.NaN : number.doubleValue();
  }

  /** A whole number. */
  public @Nullable Long getLong(String column) {
    Number number = typed(column, Number.class);
    if (number != null && number.doubleValue() != (double) number.longValue()) {
      throw new FrameException(
          "Column \"%s\" holds %s, which is not whole. Use getDouble.".formatted(column, number));
    }
    return number == null ? null : number.longValue();
  }

  /** A whole number that fits an int. */
  public @Nullable Integer getInt(String column) {
    Long number = getLong(column);
    return number == null ? null : Math.toIntExact(number);
  }

  /** Text. */
  public @Nullable String getString(String column) {
    return typed(column, String.class);
  }

  /** True or false. */
  public @Nullable Boolean getBoolean(String column) {
    return typed(column, Boolean.class);
  }

  /** A date. */
  public @Nullable LocalDate getDate(String column) {
    return typed(column, LocalDate.class);
  }

  /** A date with a time. */
  public @Nullable LocalDateTime getDateTime(String column) {
    return typed(column, LocalDateTime.class);
  }

  private <T> @Nullable T typed(String column, Class<T> type) {
    Object value = get(column);
    if (value != null && !type.isInstance(value)) {
      throw new FrameException(
          "Column \"%s\" holds the %s %s, not a %s. Use the getter for its type, or astype first."
              .formatted(column, value.getClass().getSimpleName(), value, type.getSimpleName()));
    }
    return type.cast(value);
  }

  @Override
  public String toString() {
    return row.toString();
  }
}
