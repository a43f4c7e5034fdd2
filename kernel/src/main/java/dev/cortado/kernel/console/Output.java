package dev.cortado.kernel.console;

import java.util.List;
import java.util.Map;

/**
 * One thing that a cell shows, as Jupyter names it.
 *
 * @param type {@code stream}, {@code display_data}, {@code update_display_data}, {@code
 *     execute_result}, {@code error} or {@code clear_output}
 * @param content the fields of that message, as plain maps, lists, strings, numbers and booleans
 */
public record Output(String type, Map<String, Object> content) {
  public static Output stream(String name, String text) {
    return new Output("stream", Map.of("name", name, "text", text));
  }

  public static Output error(String name, String value, List<String> traceback) {
    return new Output("error", Map.of("ename", name, "evalue", value, "traceback", traceback));
  }

  /** Clears the cell's outputs as soon as there is a new one, so that nothing flickers. */
  public static Output clear() {
    return new Output("clear_output", Map.of("wait", true));
  }

  /** Whether it is a progress bar, which depends on timing and is not worth keeping. */
  public boolean isProgress() {
    return content.get("metadata") instanceof Map<?, ?> metadata
        && metadata.get("cortado") instanceof Map<?, ?> own
        && own.containsKey("progress");
  }
}
