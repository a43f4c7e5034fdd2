package dev.cortado.dataframe.internal.io.sql;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Consumer;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/**
 * A column of a query's result. Rows are stored as they come, so a column whose type is known only
 * after the last row has a slot for each type that it may need. A slot left empty takes no space.
 */
interface ResultColumn {
  /** Fetches one value; null if it is missing. */
  interface Getter {
    @Nullable Object get(ResultSet row) throws SQLException;
  }

  List<DataType> slots();

  /** Puts the current row's value into the column's slots, which start at {@code first}. */
  void fetch(ResultSet row, @Nullable Object[] values, int first) throws SQLException;

  /**
   * The column that users see, once all rows are in.
   *
   * @param notice takes the rest of a sentence that starts with the column's name
   */
  Column combine(List<Column> slots, Consumer<String> notice);
}
