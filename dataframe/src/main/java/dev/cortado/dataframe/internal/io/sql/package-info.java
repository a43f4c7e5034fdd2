/** Reads the result of a database query over JDBC, on the driver, and keeps it. */
package dev.cortado.dataframe.internal.io.sql;
