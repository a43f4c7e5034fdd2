/**
 * Work on large data that Spark's SQL could only do in one partition: running totals, shifts,
 * moving windows, ranks and exact quantiles. Each partition is summarised, the driver combines the
 * summaries, and the partitions go on side by side. Not for use by notebooks.
 *
 * <p>This package works on RDDs of Spark's internal rows, and its classes run on executors.
 */
package dev.cortado.dataframe.internal.catalyst.prefix;
