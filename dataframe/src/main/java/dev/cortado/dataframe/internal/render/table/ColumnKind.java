package dev.cortado.dataframe.internal.render.table;

import dev.cortado.dataframe.internal.base.Types;
import org.apache.spark.sql.types.DataType;

/** The families of types that a filter tells apart. */
public enum ColumnKind {
  NUMBER,
  TIME,
  TEXT,
  BOOLEAN,
  /** Nested values, bytes and durations, which are filtered by their text. */
  OTHER;

  static ColumnKind of(DataType type) {
    if (Types.isNumber(type)) {
      return NUMBER;
    } else if (Types.isTime(type)) {
      return TIME;
    } else if (Types.isText(type)) {
      return TEXT;
    }
    return Types.isBoolean(type) ? BOOLEAN : OTHER;
  }
}
