/** Datasets and DataFrames as tables, and the magics that look at them. */
package dev.cortado.magics.table;
