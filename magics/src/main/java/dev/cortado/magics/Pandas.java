package dev.cortado.magics;

import dev.cortado.dataframe.DataFrames;
import dev.cortado.notebook.NotebookSession;
import java.util.function.Function;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** Holds the {@code pd} that cells import. */
public final class Pandas {
  private static volatile Function<String, Dataset<Row>> sql =
      text -> NotebookSession.currentSpark().sql(text);

  /** pandas' vocabulary on the notebook's Spark, whichever session that is at the time. */
  public static final DataFrames pd =
      new DataFrames(NotebookSession::currentSpark, text -> sql.apply(text));

  private Pandas() {}

  /** Sets what runs the text of {@code pd.sql}. */
  public static void runSqlWith(Function<String, Dataset<Row>> runner) {
    sql = runner;
  }
}
