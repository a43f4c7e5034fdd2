/**
 * Choosing Spark and seeing it work: {@code %%configure}, {@code %spark}, the progress bar, {@code
 * %explain} and {@code %partitions}. Only {@code PhysicalPlans} and {@code PartitionSizes} touch
 * Spark's internals.
 */
package dev.cortado.magics.spark;
