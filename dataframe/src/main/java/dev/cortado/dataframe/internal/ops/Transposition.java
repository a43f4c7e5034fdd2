package dev.cortado.dataframe.internal.ops;

import dev.cortado.dataframe.internal.base.Types;
import dev.cortado.dataframe.internal.model.LogicalFrame;
import dev.cortado.dataframe.internal.model.Order;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/** Swaps rows and columns, on the driver. */
public final class Transposition {
  private Transposition() {}

  public static LogicalFrame of(LogicalFrame frame) {
    List<Row> rows =
        Collect.atMost(
            frame,
            Collect.MOST_LABELS,
            "transpose would make more than %,d columns. Take head(n) first, or use melt."
                .formatted(Collect.MOST_LABELS));
    int first = startsWithLabels(frame, rows) ? 1 : 0;
    int width = frame.fields().size();
    List<String> names = new ArrayList<>(List.of("column"));
    List<List<@Nullable Object>> columns = new ArrayList<>();
    columns.add(new ArrayList<>(frame.names().subList(first, width)));
    for (Row row : rows) {
      names.add(Scalars.text(first == 1 ? row.get(0) : names.size() - 1));
      List<@Nullable Object> column = new ArrayList<>();
      for (int c = first; c < width; c++) {
        Object value = Collect.toJava(row.get(c));
        boolean nested = value instanceof Row || value instanceof java.util.Map<?, ?>;
        column.add(nested ? String.valueOf(value) : value);
      }
      columns.add(column);
    }
    return Literals.frame(frame.session(), names, columns);
  }

  /** Whether the first column is what pandas would have as the index: names, or a group key. */
  private static boolean startsWithLabels(LogicalFrame frame, List<Row> rows) {
    if (frame.fields().size() < 2) {
      return false;
    }
    boolean groupKey =
        frame.order().ties() == Order.Ties.NONE
            && frame.order().keys().stream()
                .anyMatch(key -> key.expr() == frame.expr(0) && !key.asInSql());
    return (groupKey || Types.isText(frame.expr(0).type()))
        && rows.stream().filter(row -> !row.isNullAt(0)).map(row -> row.get(0)).distinct().count()
            == rows.size();
  }
}
