package dev.cortado.magics.widgets;

import dev.cortado.kernel.console.Frontend;
import dev.cortado.kernel.console.Output;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;

/**
 * The outputs under an interact's widgets. The browser gets all of them with each change, so
 * changes are gathered for a moment. Any thread may call it.
 */
final class OutputArea implements Frontend {
  private static final Executor SHORTLY =
      CompletableFuture.delayedExecutor(300, TimeUnit.MILLISECONDS, Runnable::run);

  private final Model model =
      new Model(Model.Module.OUTPUT, "Output", Map.of("outputs", List.of()), changes -> {});
  private final List<Map<String, Object>> outputs = new ArrayList<>();
  private boolean changed;
  private boolean clearOnNext;

  Model model() {
    return model;
  }

  /** The outputs of the run before stay in the browser until there are new ones. */
  synchronized void begin() {
    outputs.clear();
    changed = false;
  }

  /** Sends the outputs, and gives them. */
  synchronized List<Map<String, Object>> publish() {
    List<Map<String, Object>> all = List.copyOf(outputs);
    model.update(Map.of("outputs", all));
    changed = false;
    return all;
  }

  @Override
  public Optional<String> cellId() {
    return Optional.of(model.reference());
  }

  @Override
  public synchronized void show(Output output) {
    Map<String, Object> shown = new HashMap<>(output.content());
    switch (output.type()) {
      case "clear_output" -> clearOnNext = true;
      case "update_display_data" -> {
        shown.put("output_type", "display_data");
        outputs.replaceAll(
            old -> Objects.equals(old.get("transient"), shown.get("transient")) ? shown : old);
      }
      default -> {
        if (clearOnNext) {
          outputs.clear();
          clearOnNext = false;
        }
        shown.put("output_type", output.type());
        outputs.add(shown);
      }
    }
    if (!changed) {
      changed = true;
      SHORTLY.execute(this::publishChanges);
    }
  }

  private synchronized void publishChanges() {
    if (changed) {
      publish();
    }
  }
}
