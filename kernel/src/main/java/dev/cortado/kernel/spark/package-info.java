/**
 * The kernel's Spark: its settings, its life, and the jobs that cells start.
 *
 * <p>{@link dev.cortado.kernel.spark.SparkRuntime} is the way in. Spark's internals are touched by
 * {@code Sessions}, {@code LoopbackConf}, {@code LocalCluster}, {@code SettingRules}, {@code
 * MasterProbe}, {@code WebUi} and {@code SparkStatus}.
 */
package dev.cortado.kernel.spark;
