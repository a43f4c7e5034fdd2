/**
 * Runs queries. Spark plans and computes every one; for small inputs its shuffles, code generation
 * and scheduler cost more than the work, and this package leaves them out. All but {@link
 * dev.cortado.dataframe.internal.exec.QueryExecutor} leans on Spark's internals.
 */
package dev.cortado.dataframe.internal.exec;
