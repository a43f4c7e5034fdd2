package dev.cortado.dataframe.internal.io.catalyst;

import static java.util.Objects.requireNonNull;

import dev.cortado.dataframe.internal.exec.Query;
import dev.cortado.dataframe.internal.io.values.ColumnText;
import dev.cortado.dataframe.internal.io.values.TextBuffer;
import dev.cortado.dataframe.internal.io.values.WrittenText;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;
import scala.Function1;

/**
 * Spells a column straight from Spark's own rows, since converting the usual types is most of the
 * cost.
 */
final class InternalRowText implements ColumnText<InternalRow> {
  private static final int MICROS_PER_SECOND = 1_000_000;

  private enum Kind {
    INT,
    LONG,
    DOUBLE,
    STRING,
    DATE,
    LOCAL_TIMESTAMP,
    INSTANT,
    OTHER
  }

  private static final Map<DataType, Kind> KINDS =
      Map.of(
          DataTypes.IntegerType, Kind.INT,
          DataTypes.LongType, Kind.LONG,
          DataTypes.DoubleType, Kind.DOUBLE,
          DataTypes.StringType, Kind.STRING,
          DataTypes.DateType, Kind.DATE,
          DataTypes.TimestampNTZType, Kind.LOCAL_TIMESTAMP,
          DataTypes.TimestampType, Kind.INSTANT);

  private final int column;
  private final DataType type;
  private final Kind kind;
  private final WrittenText text;
  private final @Nullable Function1<Object, Object> external;

  private InternalRowText(int column, DataType type, WrittenText text, Query query) {
    this.column = column;
    this.type = type;
    this.text = text;
    kind = KINDS.getOrDefault(type, Kind.OTHER);
    external = kind == Kind.OTHER ? query.external(type) : null;
  }

  static List<ColumnText<InternalRow>> of(Dataset<?> table) {
    List<WrittenText> texts = WrittenText.ofColumns(table);
    List<ColumnText<InternalRow>> columns = new ArrayList<>();
    for (StructField field : table.schema().fields()) {
      int column = columns.size();
      columns.add(
          new InternalRowText(column, field.dataType(), texts.get(column), Query.of(table)));
    }
    return columns;
  }

  @Override
  public boolean append(InternalRow row, TextBuffer out) {
    if (row.isNullAt(column)) {
      return false;
    }
    switch (kind) {
      case INT -> out.append((long) row.getInt(column));
      case LONG -> out.append(row.getLong(column));
      case STRING -> out.append(row.getUTF8String(column));
      case DATE -> WrittenText.append(LocalDate.ofEpochDay(row.getInt(column)), out);
      case LOCAL_TIMESTAMP -> WrittenText.append(local(row.getLong(column)), out);
      case INSTANT -> text.append(DateTimeUtils.microsToInstant(row.getLong(column)), out);
      case DOUBLE -> {
        return WrittenText.append(row.getDouble(column), out);
      }
      case OTHER -> {
        Object value = requireNonNull(external).apply(row.get(column, type));
        return out.appendIfAny(text.of(value, type));
      }
    }
    return true;
  }

  private static LocalDateTime local(long micros) {
    return LocalDateTime.ofEpochSecond(
        Math.floorDiv(micros, MICROS_PER_SECOND),
        1000 * Math.floorMod(micros, MICROS_PER_SECOND),
        ZoneOffset.UTC);
  }
}
