package dev.cortado.kernel.display;

import dev.cortado.kernel.console.Output;
import java.util.function.Consumer;
import org.dflib.jjava.jupyter.kernel.display.DisplayData;

/** The output of one run of a cell, whichever cell is running now. Any thread may call it. */
public final class CellOutput {
  private final Consumer<Output> cell;

  CellOutput(Consumer<Output> cell) {
    this.cell = cell;
  }

  public void update(String displayId, DisplayData view) {
    cell.accept(Displays.output("update_display_data", view, displayId));
  }

  /** Shows a line as if it were printed to standard error. */
  public void warn(String text) {
    cell.accept(Output.stream("stderr", text + "\n"));
  }
}
