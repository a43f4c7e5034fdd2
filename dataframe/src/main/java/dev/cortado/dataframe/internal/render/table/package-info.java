/** The first rows of a table as text for the eye: what is cut, and how each value is written. */
package dev.cortado.dataframe.internal.render.table;
