package dev.cortado.kernel.eval;

import java.util.List;

/**
 * A failure as a notebook shows it.
 *
 * @param traceback all that the user sees, line by line; it repeats the name and the value
 */
public record ErrorReport(String name, String value, List<String> traceback) {
  public boolean isInterrupt() {
    return name.equals("Interrupted");
  }
}
