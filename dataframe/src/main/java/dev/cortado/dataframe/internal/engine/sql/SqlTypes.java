package dev.cortado.dataframe.internal.engine.sql;

import static java.util.stream.Collectors.joining;

import dev.cortado.dataframe.internal.base.Types;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.DayTimeIntervalType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;
import org.apache.spark.sql.types.YearMonthIntervalType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * The listed types, and their values as SQL. An instant is a TIMESTAMP in UTC, so DuckDB's zone
 * rules are never used, and an interval is the number that Spark stores. Within a query a decimal
 * has Spark's scale but any width, and a struct may have further fields.
 */
public final class SqlTypes {
  static final String EPOCH = "DATE '1970-01-01'";

  private static final Map<DataType, String> NAMES =
      Map.ofEntries(
          Map.entry(DataTypes.BooleanType, "BOOLEAN"),
          Map.entry(DataTypes.ByteType, "TINYINT"),
          Map.entry(DataTypes.ShortType, "SMALLINT"),
          Map.entry(DataTypes.IntegerType, "INTEGER"),
          Map.entry(DataTypes.LongType, "BIGINT"),
          Map.entry(DataTypes.FloatType, "FLOAT"),
          Map.entry(DataTypes.DoubleType, "DOUBLE"),
          Map.entry(DataTypes.StringType, "VARCHAR"),
          Map.entry(DataTypes.BinaryType, "BLOB"),
          Map.entry(DataTypes.DateType, "DATE"),
          Map.entry(DataTypes.TimestampNTZType, "TIMESTAMP"),
          Map.entry(DataTypes.NullType, "INTEGER"));

  private SqlTypes() {}

  /** The type that has the same bits, and that DuckDB has too. */
  public static DataType stored(DataType type) {
    if (type instanceof TimestampType) {
      return DataTypes.TimestampNTZType;
    }
    if (type instanceof DayTimeIntervalType) {
      return DataTypes.LongType;
    }
    return type instanceof YearMonthIntervalType ? DataTypes.IntegerType : type;
  }

  public static String name(DataType type) {
    if (type instanceof DecimalType decimal && decimal.scale() >= 0) {
      return "DECIMAL(" + decimal.precision() + "," + decimal.scale() + ")";
    }
    if (type instanceof ArrayType list) {
      return name(list.elementType()) + "[]";
    }
    if (type instanceof MapType map && isAtomic(map.keyType())) {
      return "MAP(" + name(map.keyType()) + ", " + name(map.valueType()) + ")";
    }
    if (type instanceof StructType struct && hasPlainNames(struct)) {
      return Arrays.stream(struct.fields())
          .map(field -> identifier(field.name()) + " " + name(field.dataType()))
          .collect(joining(", ", "STRUCT(", ")"));
    }
    String name = NAMES.get(stored(type));
    if (name == null) {
      throw new Unlisted("the type " + type.simpleString());
    }
    return name;
  }

  /** DuckDB finds a field by its name, in either case. */
  private static boolean hasPlainNames(StructType struct) {
    return struct.nonEmpty()
        && Arrays.stream(struct.names())
                .filter(name -> !name.isEmpty())
                .map(name -> name.toLowerCase(Locale.ROOT))
                .distinct()
                .count()
            == struct.size();
  }

  /** Only these are compared, grouped and sorted: DuckDB orders nested nulls in its own way. */
  static boolean isAtomic(DataType type) {
    return type instanceof DecimalType || NAMES.containsKey(stored(type));
  }

  static boolean isWhole(DataType type) {
    return type instanceof IntegralType;
  }

  static boolean isTime(DataType type) {
    return stored(type) instanceof TimestampNTZType;
  }

  static String cast(String sql, DataType type) {
    return "CAST(" + sql + " AS " + name(type) + ")";
  }

  /** A key to group or sort by. Of zero's two signs DuckDB would give back either. */
  static String key(String sql, DataType type) {
    Unlisted.unless(isAtomic(type), "a key of type " + type.simpleString());
    return Types.isFloating(type) ? "(" + sql + " + " + cast("0", type) + ")" : sql;
  }

  /** A value, in the form that Spark holds it in. */
  static String literal(@Nullable Object value, DataType type) {
    if (value == null) {
      return cast("NULL", type);
    }
    if (value instanceof ArrayData items && type instanceof ArrayType list) {
      return cast(
          Arrays.stream(items.toObjectArray(list.elementType()))
              .map(item -> literal(item, list.elementType()))
              .collect(joining(", ", "[", "]")),
          type);
    }
    Unlisted.unless(isAtomic(type), "a constant of type " + type.simpleString());
    // DuckDB takes the two zeros for one constant.
    Unlisted.unless(
        !Types.isFloating(type) || !"-0.0".equals(value.toString()), "the constant -0.0");
    if (value instanceof UTF8String text) {
      Unlisted.unless(text.isValid(), "text that is not UTF-8");
      return cast(text(text.toString()), type);
    }
    if (value instanceof byte[] bytes) {
      return "unhex('" + HexFormat.of().formatHex(bytes) + "')";
    }
    if (type instanceof DateType) {
      return "(" + EPOCH + " + " + literal(value, DataTypes.IntegerType) + ")";
    }
    if (isTime(type)) {
      return "make_timestamp(" + literal(value, DataTypes.LongType) + ")";
    }
    return cast(
        text(
            value instanceof Decimal exact ? exact.toJavaBigDecimal().toPlainString() : "" + value),
        type);
  }

  /** The parser would take a NUL for the query's end. */
  public static String text(String value) {
    String quoted = "'" + value.replace("'", "''") + "'";
    return value.contains("\0") ? "(" + quoted.replace("\0", "' || chr(0) || '") + ")" : quoted;
  }

  static String identifier(String name) {
    Unlisted.unless(!name.isEmpty() && !name.contains("\0"), "a column with no usable name");
    return '"' + name.replace("\"", "\"\"") + '"';
  }
}
