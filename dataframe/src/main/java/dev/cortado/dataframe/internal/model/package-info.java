/**
 * What a frame is, in Spark's public types alone: a row set, an order, and named column
 * expressions. Nothing here builds a plan or runs one.
 */
package dev.cortado.dataframe.internal.model;
