/**
 * Running totals, shifts, windows and ranks of large data, which Spark's windows would move to one
 * partition. Each partition is summarised, the driver combines the summaries, and the partitions go
 * on side by side. These classes run on executors.
 */
package dev.cortado.dataframe.internal.catalyst.prefix;
