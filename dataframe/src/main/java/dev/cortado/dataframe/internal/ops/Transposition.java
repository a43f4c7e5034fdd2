package dev.cortado.dataframe.internal.ops;

import dev.cortado.dataframe.internal.base.Types;
import dev.cortado.dataframe.internal.catalyst.LogicalFrame;
import dev.cortado.dataframe.internal.catalyst.Order;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/** Swaps rows and columns, on the driver. */
public final class Transposition {
  private Transposition() {}

  public static LogicalFrame of(LogicalFrame table) {
    List<Row> rows =
        Collect.atMost(
            table,
            Collect.MOST_LABELS,
            "transpose would make more than %,d columns. Take head(n) first, or use melt."
                .formatted(Collect.MOST_LABELS));
    int first = startsWithLabels(table, rows) ? 1 : 0;
    int width = table.fields().size();
    List<String> names = new ArrayList<>(List.of("column"));
    List<List<@Nullable Object>> columns = new ArrayList<>();
    columns.add(new ArrayList<>(table.names().subList(first, width)));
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
    return LogicalFrame.of(Literals.dataset(table.rows().session(), names, columns));
  }

  /** Whether the first column is what pandas would have as the index: names, or a group key. */
  private static boolean startsWithLabels(LogicalFrame table, List<Row> rows) {
    if (table.fields().size() < 2) {
      return false;
    }
    boolean groupKey =
        table.order().ties() == Order.Ties.NONE
            && table.order().keys().stream().anyMatch(key -> key.term() == table.term(0));
    return (groupKey || Types.isText(table.term(0).type()))
        && rows.stream().filter(row -> !row.isNullAt(0)).map(row -> row.get(0)).distinct().count()
            == rows.size();
  }
}
