package dev.cortado.dataframe.internal.io.sql;

import dev.cortado.dataframe.internal.base.FrameException;
import dev.cortado.dataframe.internal.io.files.Notices;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.Locale;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.jspecify.annotations.Nullable;

/** A column of a query's result: its Spark type, and how to fetch a value of it without loss. */
record ResultColumn(int number, String name, DataType type) {
  private static final int MOST_DECIMAL_DIGITS = 38;

  static ResultColumn of(ResultSetMetaData columns, int number, String name) throws SQLException {
    int precision = columns.getPrecision(number);
    int scale = columns.getScale(number);
    String own = columns.getColumnTypeName(number).toLowerCase(Locale.ROOT);
    DataType type =
        switch (columns.getColumnType(number)) {
          case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT -> DataTypes.LongType;
          case Types.REAL, Types.FLOAT, Types.DOUBLE -> DataTypes.DoubleType;
          // A NUMERIC of no stated size may hold anything; pandas too makes it a double.
          case Types.NUMERIC, Types.DECIMAL ->
              precision < 1
                      || precision > MOST_DECIMAL_DIGITS
                      || scale < 0
                      || scale > precision
                      || own.equals("decfloat")
                  ? DataTypes.DoubleType
                  : DataTypes.createDecimalType(precision, scale);
          case Types.BOOLEAN -> DataTypes.BooleanType;
          case Types.BIT -> precision <= 1 ? DataTypes.BooleanType : DataTypes.StringType;
          case Types.DATE -> DataTypes.DateType;
          // PostgreSQL's driver calls both of its kinds TIMESTAMP.
          case Types.TIMESTAMP ->
              own.equals("timestamptz") ? DataTypes.TimestampType : DataTypes.TimestampNTZType;
          case Types.TIMESTAMP_WITH_TIMEZONE -> DataTypes.TimestampType;
          case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB ->
              own.equals("uuid") ? DataTypes.StringType : DataTypes.BinaryType;
          default -> DataTypes.StringType;
        };
    return new ResultColumn(number, name, type);
  }

  @Nullable Object value(ResultSet row) throws SQLException {
    if (type.equals(DataTypes.StringType)) {
      return row.getString(number);
    } else if (type.equals(DataTypes.BinaryType)) {
      return row.getBytes(number);
    } else if (row.getObject(number) == null) {
      return null;
    } else if (type.equals(DataTypes.BooleanType)) {
      return row.getBoolean(number);
    } else if (type.equals(DataTypes.DateType)) {
      return row.getObject(number, LocalDate.class);
    } else if (type.equals(DataTypes.TimestampNTZType)) {
      return row.getObject(number, LocalDateTime.class);
    } else if (type.equals(DataTypes.TimestampType)) {
      return row.getObject(number, OffsetDateTime.class).toInstant();
    }
    return number(row.getObject(number));
  }

  /** SQLite lets any column hold any value, which getLong would quietly make 0. */
  private Object number(Object value) {
    try {
      if (type instanceof DecimalType decimal) {
        BigDecimal number = new BigDecimal(value.toString()).setScale(decimal.scale());
        if (number.precision() > decimal.precision()) {
          throw new ArithmeticException("too many digits");
        }
        return number;
      }
      if (type.equals(DataTypes.DoubleType)) {
        return value instanceof Double ? value : Double.valueOf(value.toString());
      }
      return value instanceof Long
          ? value
          : Long.valueOf(new BigDecimal(value.toString()).longValueExact());
    } catch (ArithmeticException | NumberFormatException e) {
      throw new FrameException(
          "Column %s is of type %s, but holds %s. CAST it in the query."
              .formatted(
                  Notices.literal(name), type.simpleString(), Notices.quote(value.toString())),
          e);
    }
  }
}
