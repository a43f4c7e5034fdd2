package dev.cortado.magics.spark;

import dev.cortado.kernel.UserError;
import dev.cortado.kernel.cell.CellWatcher;
import dev.cortado.kernel.cell.Notebook;
import dev.cortado.kernel.spark.config.SparkSettings;
import dev.cortado.magics.libraries.Libraries;
import java.io.IOException;
import java.util.Collections;

/** Adds the jars and packages of spark-defaults.conf before the first cell, on its thread. */
final class SiteLibraries implements CellWatcher {
  private final Notebook notebook;
  private final Libraries libraries;
  private boolean done;

  SiteLibraries(Notebook notebook, Libraries libraries) {
    this.notebook = notebook;
    this.libraries = libraries;
  }

  @Override
  public void started() {
    if (done) {
      return;
    }
    done = true;
    try {
      SparkSettings settings = notebook.spark().settings();
      // Spark has started without them, and so without any extension or catalog that they bring.
      if (!Collections.disjoint(settings.chosen().keySet(), Libraries.SETTINGS)
          && libraries.addNamedIn(notebook, settings)) {
        notebook.spark().restart();
      }
    } catch (UserError | IOException e) {
      System.err.println("In spark-defaults.conf: " + e.getMessage());
    }
  }

  @Override
  public void ended() {}
}
