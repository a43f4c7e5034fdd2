/**
 * Parquet and ORC, through Spark's own readers and writer, in file order and from the driver's
 * disk. This package uses Spark's file-source internals.
 */
package dev.cortado.dataframe.internal.io.catalyst;
