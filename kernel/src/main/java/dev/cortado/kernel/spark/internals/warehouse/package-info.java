/** The default catalog, whose tables outlast the kernel. docs/tables.md describes its files. */
package dev.cortado.kernel.spark.internals.warehouse;
