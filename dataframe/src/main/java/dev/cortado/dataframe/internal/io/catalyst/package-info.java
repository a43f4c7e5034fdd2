/**
 * Parquet and ORC, in file order and from the driver's disk, and the writers that encode Spark's
 * own rows. This package uses Spark's file-source internals.
 */
package dev.cortado.dataframe.internal.io.catalyst;
