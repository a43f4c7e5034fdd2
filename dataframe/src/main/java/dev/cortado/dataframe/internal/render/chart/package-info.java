/**
 * Computes and draws charts.
 *
 * <p>Spark reduces the rows to a {@code Figure}, a few thousand marks at most, with one class for
 * each kind. {@code VegaLite} and {@code Picture} then draw that same figure, and compute nothing.
 */
package dev.cortado.dataframe.internal.render.chart;
