package dev.cortado.dataframe.internal.render.chart;

import static org.apache.spark.sql.functions.abs;
import static org.apache.spark.sql.functions.date_part;
import static org.apache.spark.sql.functions.hour;
import static org.apache.spark.sql.functions.isnan;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.minute;
import static org.apache.spark.sql.functions.not;
import static org.apache.spark.sql.functions.to_date;
import static org.apache.spark.sql.functions.unix_date;
import static org.apache.spark.sql.functions.when;

import dev.cortado.dataframe.internal.base.FrameException;
import dev.cortado.dataframe.internal.base.Types;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.StructField;

/** A column of a {@link ChartData}, and how its values become places on an axis. */
public record ChartColumn(StructField declared, Column column) {
  static final double DAY_MILLIS = 86_400_000;

  public String name() {
    return declared.name();
  }

  public boolean isNumber() {
    return Types.isNumber(declared.dataType());
  }

  /** Whether the values have distances between them, as numbers and times do. */
  boolean isOrdered() {
    return scale() != Scale.CATEGORY;
  }

  Scale scale() {
    DataType type = declared.dataType();
    if (isNumber()) {
      return Types.isWhole(type) ? Scale.WHOLE : Scale.NUMBER;
    }
    return type instanceof DateType ? Scale.DATE : Types.isTime(type) ? Scale.TIME : Scale.CATEGORY;
  }

  /**
   * The value as a double, or null if it is missing or infinite. A time is its milliseconds as if
   * the clock showed UTC, so that a chart reads as the table does in any browser's time zone.
   */
  Column position() {
    if (isNumber()) {
      // A float's 0.7 would widen to 0.699999988, and so fall in the bin before.
      boolean narrow = declared.dataType().equals(DataTypes.FloatType);
      Column number =
          (narrow ? column.cast(DataTypes.StringType) : column).cast(DataTypes.DoubleType);
      return isFloating() ? when(abs(number).lt(Double.POSITIVE_INFINITY), number) : number;
    }
    Column day = unix_date(to_date(column)).multiply(DAY_MILLIS);
    if (scale() == Scale.DATE) {
      return day;
    }
    Column seconds = date_part(lit("SECOND"), column).cast(DataTypes.DoubleType);
    return day.plus(hour(column).multiply(60).plus(minute(column)).multiply(60_000.0))
        .plus(seconds.multiply(1000));
  }

  /** The value to group by: NaN is missing, and adding zero makes -0.0 read as 0.0. */
  Column key() {
    return isFloating() ? when(not(isnan(column)), column.plus(0)) : column;
  }

  /** Any number as a double, and a date as a time. */
  ChartColumn widened() {
    DataType wide = isNumber() ? DataTypes.DoubleType : DataTypes.TimestampNTZType;
    return new ChartColumn(
        DataTypes.createStructField(name(), wide, true),
        isNumber() ? position() : column.cast(wide));
  }

  public ChartColumn requireNumber() {
    return isNumber() ? this : refuse("numbers");
  }

  public ChartColumn requireOrdered() {
    return isOrdered() ? this : refuse("numbers or dates");
  }

  private ChartColumn refuse(String wanted) {
    String wayOn =
        declared.metadata().contains(Types.NOTE)
            ? declared.metadata().getString(Types.NOTE)
            : "Convert it with astype or, to draw how often each value occurs, use valueCounts().plot().bar().";
    throw new FrameException(
        "The chart needs %s, but \"%s\" is of type %s. %s"
            .formatted(wanted, name(), declared.dataType().simpleString(), wayOn));
  }

  private boolean isFloating() {
    return Types.isFloating(declared.dataType());
  }
}
