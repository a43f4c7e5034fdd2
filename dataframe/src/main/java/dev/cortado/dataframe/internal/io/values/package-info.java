/** How values are spelt in the files that are written. */
package dev.cortado.dataframe.internal.io.values;
