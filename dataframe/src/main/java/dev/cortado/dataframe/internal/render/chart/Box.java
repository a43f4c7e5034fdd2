package dev.cortado.dataframe.internal.render.chart;

/** One box of a box plot: its whiskers end at {@code low} and {@code high}. */
record Box(
    int category, long count, double low, double q1, double median, double q3, double high) {}
