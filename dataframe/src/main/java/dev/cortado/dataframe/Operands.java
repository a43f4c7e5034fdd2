package dev.cortado.dataframe;

import dev.cortado.dataframe.internal.base.FrameException;
import dev.cortado.dataframe.internal.catalyst.UserColumns;
import dev.cortado.dataframe.internal.model.Field;
import dev.cortado.dataframe.internal.model.LogicalFrame;
import dev.cortado.dataframe.internal.ops.Scalars;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.function.Consumer;
import org.apache.spark.sql.Column;
import org.jspecify.annotations.Nullable;

/** Reads the loosely typed arguments of the public calls. */
final class Operands {
  private Operands() {}

  /** A Series, a Spark Column or one value for all rows, as a column of {@code frame}. */
  static Field value(LogicalFrame frame, @Nullable Object operand) {
    if (operand instanceof Series series) {
      return series.on(frame);
    }
    if (operand instanceof Column column) {
      return new UserColumns(frame).field(column);
    }
    if (operand instanceof Tabular || operand instanceof Iterable<?>) {
      throw new FrameException(
          "Expected a Series, a Column or a single value, but got a %s. Take a column with get(name);"
                  .formatted(operand instanceof Tabular ? "table" : "list")
              + " to bring in values from elsewhere, merge on a key.");
    }
    return Scalars.field(frame, operand);
  }

  /** Columns given by name, as Series or as Spark Columns, or as lists of those. */
  static List<Field> columns(LogicalFrame frame, Object... columns) {
    return Scalars.flatten(columns).stream().map(column -> column(frame, column)).toList();
  }

  static Field column(LogicalFrame frame, @Nullable Object column) {
    if (column instanceof String name) {
      return frame.field(name);
    }
    if (column instanceof Series || column instanceof Column) {
      return value(frame, column);
    }
    throw new FrameException(
        "Expected a column's name, a Series or a Column, but got " + column + ".");
  }

  /**
   * A map's keys: in its own order if it has one, since that of {@code Map.of} changes by the run.
   */
  static List<String> keys(Map<String, ?> map, Comparator<String> otherwise) {
    boolean ordered = map instanceof LinkedHashMap<?, ?> || map instanceof SortedMap<?, ?>;
    return ordered ? List.copyOf(map.keySet()) : map.keySet().stream().sorted(otherwise).toList();
  }

  /** The options after the user's lambda has set them. */
  static <T> T configured(T options, Consumer<T> settings) {
    settings.accept(options);
    return options;
  }
}
