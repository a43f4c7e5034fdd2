package dev.cortado.dataframe.internal.exec.statistics;

import dev.cortado.dataframe.internal.catalyst.Planner;
import dev.cortado.dataframe.internal.exec.Query;
import dev.cortado.dataframe.internal.exec.QueryExecutor;
import dev.cortado.dataframe.internal.model.LogicalFrame;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;

/**
 * Columns of doubles that can be gone through several times. As aggregates of a query, the
 * statistics of 500 columns would be thousands of expressions.
 */
public final class Doubles {
  /** Up to this many values of small data are fetched once, which is quicker than several jobs. */
  private static final int MOST_FETCHED = 12_000_000;

  /**
   * Few enough rows for a column of them, and what sums it up, to stay in the processor's cache.
   */
  private static final int BLOCK_ROWS = 1024;

  /** Sums up rows, in which NaN stands for missing. */
  interface Fold<T extends Fold<T>> extends Serializable {
    /** Takes in some rows, given as columns. */
    void add(double[][] block);

    /** Takes in the rows of another. */
    T merge(T other);
  }

  /** Makes an empty fold, on the driver or an executor. */
  interface Start<T> extends Serializable {
    T get();
  }

  private final int width;
  private final List<double[][]> fetched = new ArrayList<>();
  private final @Nullable Query distributed;

  /** Takes columns of type double. Runs the query if it is small. */
  public Doubles(LogicalFrame columns) {
    Query query = Query.of(columns, Planner.Use.UNORDERED);
    width = columns.fields().size();
    int most = MOST_FETCHED / Math.max(1, width);
    List<InternalRow> rows =
        query.isSmall() ? QueryExecutor.collectInternal(query.limit(most + 1)) : null;
    if (rows != null && rows.size() <= most) {
      forEachBlock(rows.iterator(), width, fetched::add);
      distributed = null;
    } else {
      distributed = query;
    }
  }

  private static void forEachBlock(
      Iterator<InternalRow> rows, int width, Consumer<double[][]> action) {
    while (rows.hasNext()) {
      double[][] block = new double[width][BLOCK_ROWS];
      int count = 0;
      for (; count < BLOCK_ROWS && rows.hasNext(); count++) {
        InternalRow row = rows.next();
        for (int c = 0; c < width; c++) {
          block[c][count] = row.isNullAt(c) ? Double.NaN : row.getDouble(c);
        }
      }
      for (int c = 0; c < width && count < BLOCK_ROWS; c++) {
        block[c] = Arrays.copyOf(block[c], count);
      }
      action.accept(block);
    }
  }

  public int width() {
    return width;
  }

  /** One pass over the rows. */
  <T extends Fold<T>> T fold(Start<T> start) {
    if (distributed == null) {
      T all = start.get();
      fetched.forEach(all::add);
      return all;
    }
    return QueryExecutor.withRdd(distributed, rows -> fold(rows.toJavaRDD(), width, start));
  }

  private static <T extends Fold<T>> T fold(JavaRDD<InternalRow> all, int width, Start<T> start) {
    if (all.getNumPartitions() == 0) {
      return start.get();
    }
    return all.mapPartitions(
            rows -> {
              T part = start.get();
              forEachBlock(rows, width, part::add);
              return List.of(part).iterator();
            })
        .reduce((a, b) -> a.merge(b));
  }
}
