/**
 * CSV. One thread cuts the bytes into pieces of whole rows by following the quotes alone, which is
 * many times faster than parsing; each piece is then parsed by FastCSV, on any core.
 */
package dev.cortado.dataframe.internal.io.csv;
