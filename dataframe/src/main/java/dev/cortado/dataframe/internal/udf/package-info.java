/**
 * Java lambdas as Spark functions, and Java records as rows.
 *
 * <p>{@link dev.cortado.dataframe.internal.udf.Udfs} reads a lambda's types and wraps it; {@link
 * dev.cortado.dataframe.internal.udf.Records} goes between lists of records and Datasets. Both map
 * types with {@code SparkTypes} and convert values with {@code ToJava} and {@code ToSpark}.
 */
package dev.cortado.dataframe.internal.udf;
