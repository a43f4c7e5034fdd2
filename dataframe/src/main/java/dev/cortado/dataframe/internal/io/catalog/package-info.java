/** The tables of a catalog, as far as saving over one needs to know them. */
package dev.cortado.dataframe.internal.io.catalog;
