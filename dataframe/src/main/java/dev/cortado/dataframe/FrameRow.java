package dev.cortado.dataframe;

import dev.cortado.common.Spelling;
import dev.cortado.dataframe.internal.base.FrameException;
import dev.cortado.dataframe.internal.model.Field;
import dev.cortado.dataframe.internal.ops.Collect;
import dev.cortado.dataframe.internal.udf.Lambda1;
import java.io.Serializable;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * One row, as a loop, or a lambda of {@link DataFrame#apply} or {@link DataFrame#filter}, sees it.
 * A missing value is null, or NaN from {@link #getDouble}. If the lambda trips over one, its result
 * is missing.
 */
public final class FrameRow implements Row {

  /** The columns that all rows of a frame share. */
  record Layout(StructType schema, Map<String, Integer> places) implements Serializable {
    static Layout of(List<Field> fields) {
      StructType schema = new StructType();
      Map<String, Integer> places = new LinkedHashMap<>();
      for (Field field : fields) {
        places.putIfAbsent(field.name(), schema.length());
        schema = schema.add(field.name(), field.type());
      }
      return new Layout(schema, places);
    }
  }

  private final Layout layout;
  private final Row row;
  private boolean gaveMissing;

  FrameRow(Layout layout, Row row) {
    this.layout = layout;
    this.row = row;
  }

  static <R> @Nullable R call(Lambda1<? super FrameRow, R> function, Layout layout, Row values)
      throws Exception {
    FrameRow row = new FrameRow(layout, values);
    try {
      return function.apply(row);
    } catch (NullPointerException e) {
      if (row.gaveMissing) {
        return null;
      }
      throw e;
    }
  }

  @Override
  public StructType schema() {
    return layout.schema();
  }

  @Override
  public int length() {
    return row.length();
  }

  @Override
  public Row copy() {
    return this;
  }

  @Override
  public int fieldIndex(String column) {
    Integer place = layout.places().get(column);
    if (place == null) {
      throw new FrameException(
          "There is no column \""
              + column
              + "\". "
              + Spelling.advice(column, layout.places().keySet()));
    }
    return place;
  }

  @Override
  public @Nullable Object get(int index) {
    Object value = row.get(index);
    gaveMissing |= value == null;
    return value;
  }

  /**
   * A column's value, with {@code java.time} values for dates and times, and Java's collections.
   */
  public @Nullable Object get(String column) {
    Object value = Collect.toJava(get(fieldIndex(column)));
    if (value instanceof java.sql.Timestamp time) {
      return time.toInstant();
    }
    return value instanceof java.sql.Date date ? date.toLocalDate() : value;
  }

  /** The same value as {@link #get(String)}, as the type that the caller expects. */
  @Override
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
