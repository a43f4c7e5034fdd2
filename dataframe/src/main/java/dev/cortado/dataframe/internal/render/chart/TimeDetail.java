package dev.cortado.dataframe.internal.render.chart;

/** How much of a time its label shows, as a pattern for each of the two drawing libraries. */
enum TimeDetail {
  YEAR("%Y", "yyyy"),
  MONTH("%Y-%m", "yyyy-MM"),
  DAY("%Y-%m-%d", "yyyy-MM-dd"),
  /** For a few dates, between which a tick would stand for nothing. */
  EACH_DAY("%Y-%m-%d", "yyyy-MM-dd"),
  MINUTE("%Y-%m-%d %H:%M", "yyyy-MM-dd HH:mm"),
  SECOND("%Y-%m-%d %H:%M:%S", "yyyy-MM-dd HH:mm:ss"),
  MILLISECOND("%H:%M:%S.%L", "HH:mm:ss.SSS");

  final String vega;
  final String java;

  TimeDetail(String vega, String java) {
    this.vega = vega;
    this.java = java;
  }

  /** Enough detail that two neighbouring ticks never read the same. */
  static TimeDetail forSpan(Scale scale, double millis) {
    double days = millis / ChartColumn.DAY_MILLIS;
    if (days > 20 * 365) {
      return YEAR;
    }
    if (days > 500) {
      return MONTH;
    }
    if (days <= 10 && scale == Scale.DATE) {
      return EACH_DAY;
    }
    if (days > 10 || millis == 0) {
      return DAY;
    }
    return millis > 600_000 ? MINUTE : millis > 10_000 ? SECOND : MILLISECOND;
  }
}
