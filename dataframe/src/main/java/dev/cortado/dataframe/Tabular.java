package dev.cortado.dataframe;

/** Something that displays as a table. */
public interface Tabular {
  /** The table to show. */
  DataFrame toFrame();
}
