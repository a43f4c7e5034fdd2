package dev.cortado.dataframe.internal.exec.statistics;

/** How each pair of columns varies together, over the rows in which both are finite. */
public final class Comoments implements Doubles.Fold<Comoments> {
  private static final int COUNT = 0;
  private static final int MEAN_X = 1;
  private static final int MEAN_Y = 2;
  private static final int XX = 3;
  private static final int YY = 4;
  private static final int XY = 5;
  private static final int SLOTS = 6;

  private final double[] sums;

  private Comoments(int columns) {

    sums = new double[offset(columns, 0)];
  }

  /** Makes one pass. */
  public static Comoments of(Doubles columns) {
    int width = columns.width();
    return columns.fold(() -> new Comoments(width));
  }

  private static int offset(int x, int y) {
    return x < y ? offset(y, x) : (x * (x + 1) / 2 + y) * SLOTS;
  }

  @Override
  public void add(double[][] block) {
    for (int x = 0; x < block.length; x++) {
      for (int y = 0; y <= x; y++) {
        add(offset(x, y), block[x], block[y]);
      }
    }
  }

  /** Measures from the first pair, which keeps the sums small, and those of a constant at 0. */
  private void add(int at, double[] xs, double[] ys) {
    int first = 0;
    while (first < xs.length && !(Double.isFinite(xs[first]) && Double.isFinite(ys[first]))) {
      first++;
    }
    if (first == xs.length) {
      return;
    }
    int count = 0;
    double sumX = 0;
    double sumY = 0;
    double xx = 0;
    double yy = 0;
    double xy = 0;
    for (int row = first; row < xs.length; row++) {
      if (Double.isFinite(xs[row]) && Double.isFinite(ys[row])) {
        double dx = xs[row] - xs[first];
        double dy = ys[row] - ys[first];
        count++;
        sumX += dx;
        sumY += dy;
        xx += dx * dx;
        yy += dy * dy;
        xy += dx * dy;
      }
    }
    include(at, count, xs[first] + sumX / count, ys[first] + sumY / count);
    sums[at + XX] += xx - sumX * sumX / count;
    sums[at + YY] += yy - sumY * sumY / count;
    sums[at + XY] += xy - sumX * sumY / count;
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

  @Override
  public Comoments merge(Comoments other) {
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

  public boolean haveSameGaps(int x, int y) {
    double both = sums[offset(x, y) + COUNT];
    return both == sums[offset(x, x) + COUNT] && both == sums[offset(y, y) + COUNT];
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
