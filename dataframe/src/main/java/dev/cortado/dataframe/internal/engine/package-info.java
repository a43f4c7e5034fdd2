/**
 * The local engine: which parts of Spark's plans DuckDB runs, and the leaf that stands for each.
 */
package dev.cortado.dataframe.internal.engine;
