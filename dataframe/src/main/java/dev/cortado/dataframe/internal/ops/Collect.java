package dev.cortado.dataframe.internal.ops;

import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.lit;
import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.cortado.dataframe.internal.base.FrameException;
import dev.cortado.dataframe.internal.catalyst.Operator;
import dev.cortado.dataframe.internal.exec.QueryExecutor;
import dev.cortado.dataframe.internal.model.Aggregation;
import dev.cortado.dataframe.internal.model.Field;
import dev.cortado.dataframe.internal.model.LogicalFrame;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/** Brings results to the driver, within limits. Every method here runs a job. */
public final class Collect {
  private static final int MOST_ROWS = 2_000_000;
  private static final int MOST_VALUES = 10_000_000;

  /** The most columns that may be made from a column's values. */
  static final int MOST_LABELS = 2_000;

  private Collect() {}

  /** All rows. {@code call} is named if there are too many. */
  public static List<Row> rows(LogicalFrame frame, String call) {
    int most = Math.min(MOST_ROWS, MOST_VALUES / Math.max(1, frame.fields().size()));
    return atMost(
        frame,
        most,
        "%s would bring more than %,d rows into memory. Narrow the frame first (query, head, sample),"
                .formatted(call, most)
            + " write it with toParquet, or stream it with toDataset().toLocalIterator().");
  }

  static List<Row> atMost(LogicalFrame frame, int most, String refusal) {
    List<Row> rows = QueryExecutor.take(frame, most + 1);
    if (rows.size() > most) {
      throw new FrameException(refusal);
    }
    return rows;
  }

  /** The values of the first column. */
  public static List<@Nullable Object> values(LogicalFrame frame, String call) {
    return firstValues(rows(frame, call));
  }

  /** The value in the first row and column, or null if there are no rows. */
  public static @Nullable Object value(LogicalFrame frame) {
    List<Row> rows = QueryExecutor.take(frame, 1);
    return rows.isEmpty() ? null : toJava(rows.get(0).get(0));
  }

  /** The values of a frame's one row, by column. */
  public static Map<String, @Nullable Object> onlyRow(LogicalFrame frame, String call) {
    Map<String, @Nullable Object> values = new LinkedHashMap<>();
    for (Row row : atMost(frame, 1, call + " takes a frame of one row, such as mean() gives.")) {
      for (int i = 0; i < row.size(); i++) {
        values.put(frame.fields().get(i).name(), toJava(row.get(i)));
      }
    }
    return values;
  }

  static Row totals(LogicalFrame frame, List<Aggregation> aggregations) {
    return QueryExecutor.take(Operator.aggregate(frame, List.of(), aggregations), 1).get(0);
  }

  public static long size(LogicalFrame frame) {
    return totals(frame, List.of(Aggregation.of("rows", count(lit(1))))).getLong(0);
  }

  /** A column's distinct values in order, each of which is to become a column. */
  static List<@Nullable Object> labels(LogicalFrame frame, Field field, String call) {
    return firstValues(
        atMost(
            Operator.aggregate(frame, List.of(field), List.of()),
            MOST_LABELS,
            "%s would make a column for each of more than %,d values of \"%s\". Use groupBy, which"
                    .formatted(call, MOST_LABELS, field.name())
                + " makes a row for each, or keep fewer values first."));
  }

  private static List<@Nullable Object> firstValues(List<Row> rows) {
    List<@Nullable Object> values = new ArrayList<>(rows.size());
    rows.forEach(row -> values.add(toJava(row.get(0))));
    return values;
  }

  /** A row's value with Java's collections for Scala's, and null for NaN. */
  public static @Nullable Object toJava(@Nullable Object value) {
    if (value instanceof scala.collection.Seq<?> items) {
      List<@Nullable Object> list = new ArrayList<>();
      asJava(items).forEach(item -> list.add(toJava(item)));
      return list;
    }
    if (value instanceof scala.collection.Map<?, ?> entries) {
      Map<Object, @Nullable Object> map = new LinkedHashMap<>();
      asJava(entries).forEach((key, item) -> map.put(key, toJava(item)));
      return map;
    }
    boolean nan =
        (value instanceof Double d && d.isNaN()) || (value instanceof Float f && f.isNaN());
    return nan ? null : value;
  }
}
