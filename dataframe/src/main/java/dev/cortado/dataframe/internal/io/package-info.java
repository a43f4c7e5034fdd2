/**
 * Reading and writing files: {@link dev.cortado.dataframe.internal.io.FileReaders}, {@link
 * dev.cortado.dataframe.internal.io.FileWriters} and their options. The packages below are not API.
 *
 * <p>A reader of CSV, JSON or Excel ({@code csv}, {@code json}, {@code excel}) turns bytes ({@code
 * io}) into pieces of untyped cells ({@code cells}). {@code layout} finds the table among them,
 * {@code typing} judges and converts its columns, and {@code kept} holds the result and shows it to
 * Spark. Parquet and ORC go through Spark's own code ({@code columnar}), and databases through
 * {@code sql}.
 */
package dev.cortado.dataframe.internal.io;
