/**
 * pandas' vocabulary on Spark: the same name, in camelCase, gives the same answer.
 *
 * <p>{@link dev.cortado.dataframe.DataFrames} makes frames. A {@link
 * dev.cortado.dataframe.DataFrame} never changes, and a {@link dev.cortado.dataframe.Series} is one
 * of its columns or an expression over them. Calls describe a result; Spark runs when a Java value
 * is asked for or a table is shown.
 *
 * <pre>{@code
 * var pd = new DataFrames(spark);
 * var flights = pd.readCsv("flights.csv");
 * var late = flights.filter(flights.get("delay").gt(60));
 * System.out.println(late.groupBy("origin").median("delay").nlargest(10, "delay"));
 * }</pre>
 */
package dev.cortado.dataframe;
