/**
 * What a frame is made of, and how that becomes a Spark plan. Not for use by notebooks.
 *
 * <p>A {@link dev.cortado.dataframe.internal.catalyst.LogicalFrame} is a set of rows, an order, and
 * named terms. Calls such as {@code assign}, {@code select} and {@code sortValues} only make a new
 * table. When a Dataset is wanted, the planner builds one plan from just the terms that it needs,
 * and sorts or numbers the rows only if the result depends on their order.
 *
 * <p>This package builds Catalyst's trees directly, since every Dataset call would run the analyser
 * over the whole plan again.
 */
package dev.cortado.dataframe.internal.catalyst;
