/** Moments and exact quantiles of many columns, in a few passes that hold none of them. */
package dev.cortado.dataframe.internal.exec.statistics;
