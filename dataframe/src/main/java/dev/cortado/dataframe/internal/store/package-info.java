/**
 * The column store: rows in packed columns, in the heap or on the driver's disk, and shown to Spark
 * as a data source. This package uses Spark's connector API, column vectors and internal rows.
 */
package dev.cortado.dataframe.internal.store;
