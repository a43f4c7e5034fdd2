/** Reads JSON with Jackson's streaming parser: finds the records, and makes their fields cells. */
package dev.cortado.dataframe.internal.io.json;
