/** Runs printed queries in DuckDB, within this JVM. No other package touches its classes. */
package dev.cortado.dataframe.internal.engine.duckdb;
