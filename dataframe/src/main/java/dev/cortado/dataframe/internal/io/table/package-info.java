/** Runs a read: converts pieces on every core, sums what they show, and builds the stored table. */
package dev.cortado.dataframe.internal.io.table;
