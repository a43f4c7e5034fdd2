/**
 * The kernel's Spark: its life, and the jobs that cells start.
 *
 * <p>{@link dev.cortado.kernel.spark.SparkRuntime} is the way in.
 */
package dev.cortado.kernel.spark;
