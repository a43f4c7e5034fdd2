package dev.cortado.dataframe.scan;

import dev.cortado.dataframe.FrameException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;

/**
 * Finds the values at given ranks of large columns without sorting them or holding them.
 *
 * <p>Each pass counts the values in buckets, and so narrows each search to one bucket, until that
 * holds one distinct value or few enough to fetch. All searches share the passes: two or three as a
 * rule, and never more than ten.
 */
public final class OrderStatistics {
  /** How many buckets, or fetched values, one task may hold for all the searches together. */
  private static final int BUDGET = 1 << 20;

  /** A search for the value at {@code rank}, from 0, among the {@code count} in a range. */
  public static final class Search {
    private Tally.Range range;
    private long rank;

    public Search(int column, double min, double max, long count, long rank) {
      this.range = new Tally.Range(column, min + 0.0, max + 0.0, count);
      this.rank = rank;
    }

    private boolean isDone() {
      return range.low() == range.high();
    }

    /** The value found. */
    public double value() {
      return range.low();
    }
  }

  private OrderStatistics() {}

  /** Completes the searches. The columns are doubles without NaN. */
  public static void find(Dataset<Row> columns, List<Search> searches) {
    JavaRDD<InternalRow> rows = null;
    for (boolean first = true; !searches.stream().allMatch(Search::isDone); first = false) {
      rows = rows != null ? rows : columns.queryExecution().toRdd().toJavaRDD();
      Map<Tally.Range, List<Search>> open = new LinkedHashMap<>();
      searches.stream()
          .filter(search -> !search.isDone())
          .forEach(
              search -> open.computeIfAbsent(search.range, r -> new ArrayList<>()).add(search));
      Tally[] tallies = pass(rows, open.keySet().toArray(Tally.Range[]::new), first);
      int next = 0;
      for (List<Search> sharing : open.values()) {
        Tally tally = tallies[next++];
        sharing.forEach(search -> narrow(search, tally));
      }
    }
  }

  private static void narrow(Search search, Tally tally) {
    for (Tally.Range bucket : tally.buckets()) {
      if (search.rank < bucket.count()) {
        search.range = bucket;
        return;
      }
      search.rank -= bucket.count();
    }
    throw new FrameException(
        "The data changed while its quantiles were being found. Call cache() on the frame first.");
  }

  private static Tally[] pass(JavaRDD<InternalRow> rows, Tally.Range[] ranges, boolean first) {
    int share = Math.max(256, Math.min(1 << 15, BUDGET / ranges.length));
    return rows.mapPartitions(
            part -> List.<Tally[]>of(count(part, ranges, share, first)).iterator())
        .reduce(
            (a, b) -> {
              for (int i = 0; i < a.length; i++) {
                a[i].merge(b[i]);
              }
              return a;
            });
  }

  private static Tally[] count(
      Iterator<InternalRow> rows, Tally.Range[] ranges, int share, boolean first) {
    Tally[] tallies =
        Arrays.stream(ranges).map(range -> new Tally(range, share, first)).toArray(Tally[]::new);
    while (rows.hasNext()) {
      InternalRow row = rows.next();
      for (int i = 0; i < ranges.length; i++) {
        if (!row.isNullAt(ranges[i].column())) {
          tallies[i].add(row.getDouble(ranges[i].column()) + 0.0);
        }
      }
    }
    return tallies;
  }
}
