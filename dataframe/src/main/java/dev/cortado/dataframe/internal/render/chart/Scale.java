package dev.cortado.dataframe.internal.render.chart;

/** What the doubles along an axis stand for. */
enum Scale {
  NUMBER,
  WHOLE,
  LOG,
  /** Milliseconds since 1970, at midnight. */
  DATE,
  /** Milliseconds since 1970. */
  TIME,
  /** An index into the axis's categories. */
  CATEGORY;

  boolean isTime() {
    return this == DATE || this == TIME;
  }
}
