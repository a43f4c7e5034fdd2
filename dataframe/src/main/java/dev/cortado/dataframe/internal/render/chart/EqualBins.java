package dev.cortado.dataframe.internal.render.chart;

import java.math.BigDecimal;

/** Equal steps that cover a range. */
record EqualBins(double start, double width, int count) {
  private static final int USUAL = 30;

  /** Exactly this many, as NumPy makes them. */
  static EqualBins exactly(int count, double low, double high) {
    return low < high
        ? new EqualBins(low, high / count - low / count, count)
        : new EqualBins(low - 0.5, 1.0 / count, count);
  }

  /** Up to about 30, whose edges are round numbers. Whole numbers and days are never split. */
  static EqualBins round(Scale scale, double low, double high) {
    double unit = scale.isTime() ? timeUnit(scale, high - low) : 1;
    double least = (high / USUAL - low / USUAL) / unit;
    double width = unit * roundUp(scale == Scale.NUMBER && least > 0 ? least : Math.max(1, least));
    double start = tidy(Math.floor(low / width), width);
    double span = high / width - start / width;
    // A whole number on the last edge gets a bin of its own, or the last bin would be too wide.
    double count = scale == Scale.NUMBER ? Math.ceil(span - 1e-9) : Math.floor(span) + 1;
    return new EqualBins(start, width, (int) Math.max(1, count));
  }

  double edge(int index) {
    return BigDecimal.valueOf(start).add(BigDecimal.valueOf(tidy(index, width))).doubleValue();
  }

  private static double timeUnit(Scale scale, double millis) {
    if (scale == Scale.DATE || millis > 15 * ChartColumn.DAY_MILLIS) {
      return ChartColumn.DAY_MILLIS;
    }
    return millis > 15 * 3_600_000 ? 3_600_000 : millis > 15 * 60_000 ? 60_000 : 1;
  }

  /** The next of 1, 2, 5, 10, 20 and so on. */
  static double roundUp(double number) {
    int exponent = (int) Math.floor(Math.log10(number));
    double digits = number / Math.pow(10, exponent);
    int round = digits <= 1 ? 1 : digits <= 2 ? 2 : digits <= 5 ? 5 : 10;
    return BigDecimal.valueOf(round).scaleByPowerOfTen(exponent).doubleValue();
  }

  /** A product in decimal, so that the third edge of 0.1 is 0.3. */
  private static double tidy(double times, double width) {
    return BigDecimal.valueOf(times).multiply(BigDecimal.valueOf(width)).doubleValue();
  }
}
