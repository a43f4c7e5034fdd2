/** Queries and tables of databases, through JDBC on the driver. */
package dev.cortado.dataframe.internal.io.sql;
