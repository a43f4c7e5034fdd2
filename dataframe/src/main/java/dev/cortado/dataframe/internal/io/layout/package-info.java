/**
 * Finds the table in a CSV file or a sheet: its header, the titles above it, and the notes and
 * totals below. A row that could be a record is kept, and whatever is left out is named in a
 * notice.
 */
package dev.cortado.dataframe.internal.io.layout;
