package dev.cortado.magics.widgets;

import dev.cortado.job.ui.Ui;
import dev.cortado.job.ui.Widget;
import dev.cortado.kernel.Jars;
import dev.cortado.kernel.cell.Notebook;
import org.dflib.jjava.jupyter.kernel.display.mime.MIMEType;

/** Holds the {@code ui} that cells import. */
public final class Widgets {
  private static final NotebookScreen SCREEN = new NotebookScreen();

  /** Widgets, and outputs that follow them. */
  public static final Ui ui = new Ui(SCREEN);

  private Widgets() {}

  public static void install(Notebook notebook) {
    notebook.spark().addJar(Jars.of(Widget.class));
    notebook.watch(SCREEN);
    notebook
        .displays()
        .renderer()
        .createRegistration(Widget.class)
        .preferring(MIMEType.TEXT_PLAIN)
        .register(
            (widget, context) ->
                context.getOutputContainer().assign(SCREEN.view(widget).display()));
  }
}
