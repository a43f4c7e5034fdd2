package dev.cortado.dataframe.internal.io.values;

import java.io.Serializable;

/** Spells one column of rows of some kind, as {@link WrittenText} does. */
public interface ColumnText<R> extends Serializable {
  /** Returns false, having appended nothing, if the value is missing. */
  boolean append(R row, TextBuffer out);
}
