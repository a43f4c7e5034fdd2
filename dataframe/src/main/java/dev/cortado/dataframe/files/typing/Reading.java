package dev.cortado.dataframe.files.typing;

import dev.cortado.dataframe.files.cells.Cells;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/** One way to read text as values, such as numbers with a decimal comma. It has no state. */
sealed interface Reading permits BooleanReading, NumberReading, DateReading, PatternReading {
  /** Reads a cell that is not empty into {@code values[at]}, and returns its {@link Traits}. */
  int read(Cells cells, int cell, long[] values, int at);

  /** The type of a column with these traits, or null if no type would hold all its values. */
  @Nullable DataType type(int traits);

  /** What one value is called in a message: "a number". */
  String noun();
}
