/** Rows of cells that have no types yet: what CSV, JSON and Excel are all turned into. */
package dev.cortado.dataframe.internal.io.cells;
