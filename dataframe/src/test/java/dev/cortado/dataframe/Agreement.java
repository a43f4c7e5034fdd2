package dev.cortado.dataframe;

import dev.cortado.dataframe.internal.render.SharedSecrets;
import dev.cortado.dataframe.internal.render.table.Preview;
import dev.cortado.dataframe.internal.render.table.PreviewCell;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.spark.sql.Row;

/** When two results count as the same: only the last digits of a double may differ. */
public final class Agreement {
  private Agreement() {}

  /** Compares values, rows, or lists of either. */
  public static boolean agree(Object actual, Object wanted) {
    if (actual instanceof Number a && wanted instanceof Number b) {
      double x = a.doubleValue();
      double y = b.doubleValue();
      return Double.compare(x, y) == 0
          || Math.abs(x - y) <= 1e-9 * Math.max(1, Math.min(Math.abs(x), Math.abs(y)));
    }
    if (actual instanceof Row a && wanted instanceof Row b) {
      return a.size() == b.size()
          && IntStream.range(0, a.size()).allMatch(i -> agree(a.get(i), b.get(i)));
    }
    if (actual instanceof List<?> a && wanted instanceof List<?> b) {
      return a.size() == b.size()
          && IntStream.range(0, a.size()).allMatch(i -> agree(a.get(i), b.get(i)));
    }
    return Objects.equals(actual, wanted);
  }

  /**
   * How the table that a notebook shows differs from the first of these rows; null if it does not.
   */
  public static String differenceWhenShown(DataFrame frame, List<Row> all, int count) {
    List<Row> first = all.subList(0, Math.min(count, all.size()));
    List<List<Object>> shown = shown(frame, count);
    List<List<Object>> wanted =
        shown(TestSpark.session().createDataFrame(first, frame.toDataset().schema()), count);
    return agree(shown, wanted)
        ? null
        : "its columns are shown as %s%n    but are %s".formatted(shown, wanted);
  }

  private static List<List<Object>> shown(Object table, int count) {
    Preview preview = SharedSecrets.show(Frames.PD.options(), table, count).preview();
    return preview.columns().stream()
        .map(column -> column.cells().stream().map(cell -> value(cell, column.numeric())).toList())
        .toList();
  }

  private static Object value(PreviewCell cell, boolean numeric) {
    return numeric && !cell.missing() ? Double.valueOf(cell.full()) : cell.full();
  }
}
