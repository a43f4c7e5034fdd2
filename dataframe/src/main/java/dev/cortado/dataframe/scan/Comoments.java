package dev.cortado.dataframe.scan;

import java.io.Serializable;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;

/**
 * How each pair of columns varies together, over the rows in which both are finite. As aggregates
 * of a query, 100 columns would be 15,000 expressions.
 */
public final class Comoments implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final int COUNT = 0;
  private static final int MEAN_X = 1;
  private static final int MEAN_Y = 2;
  private static final int XX = 3;
  private static final int YY = 4;
  private static final int XY = 5;
  private static final int SLOTS = 6;

  private final double[] row;
  private final double[] sums;

  private Comoments(int columns) {
    row = new double[columns];
    sums = new double[offset(columns, 0)];
  }

  /** Reads columns of doubles, in one job. */
  public static Comoments of(Dataset<Row> columns) {
    int width = columns.schema().length();
    return columns
        .queryExecution()
        .toRdd()
        .toJavaRDD()
        .mapPartitions(
            rows -> {
              Comoments part = new Comoments(width);
              rows.forEachRemaining(part::add);
              return List.of(part).iterator();
            })
        .fold(new Comoments(width), Comoments::merge);
  }

  private static int offset(int x, int y) {
    return x < y ? offset(y, x) : (x * (x + 1) / 2 + y) * SLOTS;
  }

  private void add(InternalRow values) {
    for (int x = 0; x < row.length; x++) {
      row[x] = values.isNullAt(x) ? Double.NaN : values.getDouble(x);
      for (int y = 0; y <= x; y++) {
        if (Double.isFinite(row[x]) && Double.isFinite(row[y])) {
          include(offset(x, y), 1, row[x], row[y]);
        }
      }
    }
  }

  /** Chan's update, for {@code count} more rows with these means. */
  private void include(int at, double count, double meanX, double meanY) {
    double share = count / (sums[at + COUNT] + count);
    double weight = sums[at + COUNT] * share;
    double dx = meanX - sums[at + MEAN_X];
    double dy = meanY - sums[at + MEAN_Y];
    sums[at + COUNT] += count;
    sums[at + MEAN_X] += dx * share;
    sums[at + MEAN_Y] += dy * share;
    sums[at + XX] += dx * dx * weight;
    sums[at + YY] += dy * dy * weight;
    sums[at + XY] += dx * dy * weight;
  }

  private Comoments merge(Comoments other) {
    double[] more = other.sums;
    for (int at = 0; at < sums.length; at += SLOTS) {
      if (more[at + COUNT] > 0) {
        include(at, more[at + COUNT], more[at + MEAN_X], more[at + MEAN_Y]);
        for (int slot = XX; slot <= XY; slot++) {
          sums[at + slot] += more[at + slot];
        }
      }
    }
    return this;
  }

  /** How many rows have both. */
  public long count(int x, int y) {
    return (long) sums[offset(x, y) + COUNT];
  }

  /** Pearson's coefficient, or NaN if a column is constant. */
  public double correlation(int x, int y) {
    int at = offset(x, y);
    return Math.max(-1, Math.min(1, sums[at + XY] / Math.sqrt(sums[at + XX] * sums[at + YY])));
  }

  /** The sample covariance, or NaN for fewer than two rows. */
  public double covariance(int x, int y) {
    int at = offset(x, y);
    return sums[at + COUNT] < 2 ? Double.NaN : sums[at + XY] / (sums[at + COUNT] - 1);
  }
}
