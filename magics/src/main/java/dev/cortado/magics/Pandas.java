package dev.cortado.magics;

import dev.cortado.dataframe.DataFrames;
import dev.cortado.notebook.NotebookSession;

/** Holds the {@code pd} that cells import. */
public final class Pandas {
  /** pandas' vocabulary on the notebook's Spark, whichever session that is at the time. */
  public static final DataFrames pd = new DataFrames(NotebookSession::currentSpark);

  private Pandas() {}
}
