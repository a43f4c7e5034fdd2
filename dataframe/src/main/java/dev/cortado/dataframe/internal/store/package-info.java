/**
 * Rows that were read, kept in columns in the heap or on the driver's disk, and shown to Spark as
 * one leaf of a plan. This package uses Spark's connector API, column vectors and internal rows.
 */
package dev.cortado.dataframe.internal.store;
