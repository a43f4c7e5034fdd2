package dev.cortado.magics.widgets;

import dev.cortado.kernel.cell.Notebook;
import org.dflib.jjava.jupyter.kernel.display.mime.MIMEType;

/** Holds the {@code ui} that cells import. */
public final class Widgets {
  private static final Interactions INTERACTIONS = new Interactions();

  /** Widgets, and outputs that follow them. */
  public static final Ui ui = new Ui(INTERACTIONS);

  private Widgets() {}

  public static void install(Notebook notebook) {
    notebook.watch(INTERACTIONS);
    notebook
        .displays()
        .renderer()
        .createRegistration(Widget.class)
        .preferring(MIMEType.TEXT_PLAIN)
        .register((widget, context) -> context.getOutputContainer().assign(widget.view()));
  }
}
