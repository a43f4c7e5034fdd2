package dev.cortado.dataframe.scan;

import dev.cortado.dataframe.engine.Queries;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;

/**
 * Columns of doubles that can be gone through several times. As aggregates of a query, the
 * statistics of 500 columns would be thousands of expressions.
 */
public final class Doubles {
  /** Up to this many values of small data are fetched once, which is quicker than several jobs. */
  private static final int MOST_FETCHED = 12_000_000;

  /** Sums up rows, in which NaN stands for missing. */
  interface Fold<T extends Fold<T>> extends Serializable {
    void add(double[] row);

    /** Takes in the rows of another. */
    T merge(T other);
  }

  /** Makes an empty fold, on the driver or an executor. */
  interface Start<T> extends Serializable {
    T get();
  }

  private final int width;
  private final List<double[]> fetched;
  private final @Nullable JavaRDD<InternalRow> distributed;

  /** Takes columns of type double. Runs the query if it is small. */
  public Doubles(Dataset<Row> columns) {
    width = columns.schema().length();
    int most = MOST_FETCHED / Math.max(1, width);
    List<InternalRow> rows = Queries.isSmall(columns) ? Queries.takeInternal(columns, most + 1) : null;
    if (rows != null && rows.size() <= most) {
      fetched = rows.stream().map(row -> read(row, new double[width])).toList();
      distributed = null;
    } else {
      fetched = List.of();
      distributed = columns.queryExecution().toRdd().toJavaRDD();
    }
  }

  private static double[] read(InternalRow row, double[] values) {
    for (int i = 0; i < values.length; i++) {
      values[i] = row.isNullAt(i) ? Double.NaN : row.getDouble(i);
    }
    return values;
  }

  int width() {
    return width;
  }

  /** One pass over the rows. */
  <T extends Fold<T>> T fold(Start<T> start) {
    if (distributed == null || distributed.getNumPartitions() == 0) {
      T all = start.get();
      fetched.forEach(all::add);
      return all;
    }
    int columns = width;
    return distributed
        .mapPartitions(
            rows -> {
              T part = start.get();
              double[] values = new double[columns];
              while (rows.hasNext()) {
                part.add(read(rows.next(), values));
              }
              return List.of(part).iterator();
            })
        .reduce((a, b) -> a.merge(b));
  }
}
