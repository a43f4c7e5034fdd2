package dev.cortado.magics.table;

import com.google.gson.JsonObject;
import dev.cortado.kernel.UserError;
import dev.cortado.kernel.cell.Comms;
import dev.cortado.kernel.cell.Notebook;
import dev.cortado.kernel.console.Output;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import org.apache.commons.collections4.map.LRUMap;
import org.jspecify.annotations.Nullable;

/**
 * The comm of the JupyterLab extension. Requests that run Spark wait in the shell's queue, and are
 * worked on the cell thread. Opening, cancelling and releasing come on the control thread, so that
 * they get past a running cell. Each request that is answered gets one result or one error.
 */
final class TableRequests implements Comms.Listener {
  private static final int MOST_CANCELLED = 1000;
  private static final String CANCELLED = "Stopped.";

  private final Notebook notebook;
  private final LiveTables tables;
  private final TableAnswers answers;
  private final Set<String> cancelled = Collections.newSetFromMap(new LRUMap<>(MOST_CANCELLED));
  private @Nullable String running;

  TableRequests(Notebook notebook, LiveTables tables) {
    this.notebook = notebook;
    this.tables = tables;
    this.answers = new TableAnswers(notebook, tables);
  }

  @Override
  public void message(Comms.Link link, JsonObject data) {
    TableRequest request = new TableRequest(data);
    String id = request.id();
    try {
      notebook.executeAside(
          () -> {
            begin(id);
            link.post(Map.of("id", id, "result", answers.answer(request)));
          },
          output -> relay(output, id, link));
    } finally {
      end();
    }
  }

  @Override
  public void urgentMessage(Comms.Link link, JsonObject data) {
    TableRequest request = new TableRequest(data);
    try {
      switch (request.action()) {
        case "open" -> {
          LiveTable table =
              tables
                  .withId(request.get("table", String.class))
                  .orElseThrow(() -> new UserError("This kernel did not show that table."));
          link.post(Map.of("id", request.id(), "result", TableAnswers.opened(table)));
        }
        case "cancel" -> cancel(request.id());
        case "release" -> tables.release(request.get("token", String.class));
        default -> throw new UserError("That action belongs on the shell channel.");
      }
    } catch (RuntimeException e) {
      link.post(Map.of("id", request.id(), "error", String.valueOf(e.getMessage())));
    }
  }

  private synchronized void begin(String id) {
    if (cancelled.remove(id)) {
      throw new UserError(CANCELLED);
    }
    running = id;
  }

  private synchronized void end() {
    running = null;
  }

  /** The lock keeps the next cell from starting, which the interrupt would otherwise hit. */
  private synchronized void cancel(String id) {
    if (id.equals(running)) {
      notebook.interrupt();
    } else {
      cancelled.add(id);
    }
  }

  /** Of what a cell would show, a table has room for the error and the progress bar's text. */
  private static void relay(Output output, String id, Comms.Link link) {
    Map<String, Object> content = output.content();
    if (output.type().equals("error")) {
      link.post(Map.of("id", id, "error", String.valueOf(content.get("evalue"))));
    } else if (output.isProgress() && content.get("data") instanceof Map<?, ?> data) {
      String caption = String.valueOf(data.get("text/plain")).replaceFirst("^\\[.*?] ", "");
      link.post(Map.of("id", id, "progress", caption));
    }
  }
}
