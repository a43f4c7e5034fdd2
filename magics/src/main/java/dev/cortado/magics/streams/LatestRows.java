package dev.cortado.magics.streams;

import dev.cortado.magics.catalyst.StreamShape;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.streaming.OutputMode;

/**
 * The few rows of a stream that a table shows. The query's thread gives it batches, and any thread
 * may ask. Only those few rows of each partition reach the driver.
 */
final class LatestRows {
  private final StreamShape shape;
  private final int most;
  private volatile List<Row> rows = List.of();

  LatestRows(StreamShape shape, int most) {
    this.shape = shape;
    this.most = most;
  }

  /** Another list after each batch that brings rows. */
  List<Row> get() {
    return rows;
  }

  void take(Dataset<Row> batch) {
    if (shape.mode().equals(OutputMode.Complete())) {
      // The one row more makes the table say that it is cut.
      List<Row> first = ends(sorted(batch, most + 1, Column::asc), most + 1, /* last= */ false);
      rows = first.stream().limit(most + 1).toList();
      return;
    }
    List<Row> fresh =
        new ArrayList<>(ends(sorted(batch, most, Column::desc), most, /* last= */ true));
    if (fresh.isEmpty()) {
      return;
    }
    if (!shape.keys().isEmpty()) {
      Collections.reverse(fresh);
    }
    Map<Object, Row> merged = new LinkedHashMap<>();
    Stream.concat(rows.stream(), fresh.stream())
        .forEach(
            row -> {
              Object group = identity(row);
              merged.remove(group); // It is among the latest again.
              merged.put(group, row);
            });
    rows = merged.values().stream().skip(Math.max(0, merged.size() - most)).toList();
  }

  /** A group's new row replaces its old one. Any other row is like no other. */
  private Object identity(Row row) {
    return shape.keys().isEmpty()
        ? new Object()
        : RowFactory.create(shape.keys().stream().map(row::get).toArray());
  }

  private Dataset<Row> sorted(Dataset<Row> batch, int limit, UnaryOperator<Column> direction) {
    if (shape.keys().isEmpty()) {
      return batch;
    }
    String[] places =
        IntStream.range(0, batch.columns().length).mapToObj(i -> "c" + i).toArray(String[]::new);
    Column[] order =
        shape.keys().stream()
            .map(i -> functions.col(places[i]))
            .map(direction)
            .toArray(Column[]::new);
    return batch.toDF(places).orderBy(order).limit(limit);
  }

  /** Reads every partition to its end, since only that makes it store its state. */
  private static List<Row> ends(Dataset<Row> batch, int count, boolean last) {
    return batch
        .javaRDD()
        .mapPartitions(
            partition -> {
              Deque<Row> kept = new ArrayDeque<>();
              while (partition.hasNext()) {
                kept.addLast(partition.next());
                if (kept.size() > count) {
                  var unused = last ? kept.removeFirst() : kept.removeLast();
                }
              }
              return kept.iterator();
            })
        .collect();
  }
}
