/**
 * What compiled cell code calls while it runs, on the driver and in Spark tasks.
 *
 * <p>Executors have plain Spark and fetch these classes with the cells' own, so they may use
 * nothing but the JDK, Spark and each other, and each must be listed in {@code CellClasses}.
 */
package dev.cortado.kernel.closure;
