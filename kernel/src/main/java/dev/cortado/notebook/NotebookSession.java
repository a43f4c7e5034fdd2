package dev.cortado.notebook;

import dev.cortado.kernel.cell.Notebook;
import org.apache.spark.sql.SparkSession;

/** What {@code spark} stands for. It is not in {@link Builtins}, all of which Tab offers. */
public final class NotebookSession {
  private NotebookSession() {}

  /** Waits for Spark to start, and restarts it if it was stopped. */
  public static SparkSession currentSpark() {
    return Notebook.current().spark().session();
  }
}
