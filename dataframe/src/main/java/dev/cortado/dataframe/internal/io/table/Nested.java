package dev.cortado.dataframe.internal.io.table;

import dev.cortado.dataframe.internal.io.cells.Cells;
import dev.cortado.dataframe.internal.store.Cell;
import dev.cortado.dataframe.internal.store.Segment;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/**
 * A column of nested values.
 *
 * @param values gives, for a cell's text, the value as Spark holds it inside; any thread calls it
 */
public record Nested(DataType type, Function<String, @Nullable Object> values) {
  Segment segment(Cells cells, int[] rows, int position) {
    List<@Nullable Object> parsed = new ArrayList<>();
    for (int row : rows) {
      long cell = cells.cell(row, position);
      parsed.add(Cell.isEmpty(cell) ? null : values.apply(cells.string(row, position)));
    }
    return Segment.ofValues(parsed, type);
  }
}
