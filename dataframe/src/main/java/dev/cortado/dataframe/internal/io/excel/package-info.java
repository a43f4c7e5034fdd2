/** Reads and writes .xlsx workbooks, with fastexcel. */
package dev.cortado.dataframe.internal.io.excel;
