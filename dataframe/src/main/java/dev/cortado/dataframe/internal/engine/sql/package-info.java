/**
 * Prints Spark's optimised plans as DuckDB's SQL. Only what is listed here is printed, and anything
 * else throws {@link dev.cortado.dataframe.internal.engine.sql.Unlisted}. The SQL gives Spark's
 * value or fails, and it fails wherever Spark would. Nothing here loads DuckDB.
 */
package dev.cortado.dataframe.internal.engine.sql;
