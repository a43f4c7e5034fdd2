/** All that the kernel uses of Spark beyond its public API. Look here when Spark is upgraded. */
package dev.cortado.kernel.spark.internals;
