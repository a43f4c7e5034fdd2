package dev.cortado.magics.widgets;

import com.google.gson.JsonObject;
import dev.cortado.kernel.UserError;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import org.dflib.jjava.jupyter.kernel.display.DisplayData;
import org.jspecify.annotations.Nullable;

/**
 * A control in the notebook, with a value. End a cell with it to show it, or give it to {@code
 * ui.interact}. A lambda that Spark runs gets the value that it had then.
 */
public final class Widget<T> implements Serializable {
  private final String name;
  private volatile T value;
  private final transient Control<T> control;
  private final transient Model model;
  private final transient List<Runnable> followers = new CopyOnWriteArrayList<>();

  Widget(String name, Control<T> control, T initial, @Nullable String preset) {
    this.name = name;
    this.control = control;
    Map<String, Object> state = new HashMap<>(control.settings());
    try {
      value = preset == null ? initial : control.parse().apply(preset);
      state.put(control.field(), control.toState().apply(value));
    } catch (RuntimeException e) {
      throw new UserError(
          "The widget \"%s\" takes %s, and not \"%s\"."
              .formatted(name, control.expected(), preset == null ? initial : preset),
          e);
    }
    state.put("description", name);
    state.put("style", wholeLabel().reference());
    model = new Model(Model.Module.CONTROLS, control.model(), state, this::moved);
  }

  /** What the control is set to now. */
  public T value() {
    return value;
  }

  @Override
  public String toString() {
    return name + ": " + value;
  }

  Model model() {
    return model;
  }

  DisplayData view() {
    return model.view(new DisplayData(toString()));
  }

  /** What runs, on the shell's thread, after each change. */
  List<Runnable> followers() {
    return followers;
  }

  /** A control that is set to no value, such as an empty date, is put back. */
  private void moved(JsonObject state) {
    if (!state.has(control.field())) {
      return;
    }
    T before = value;
    Object held;
    try {
      T next = control.fromState().apply(state.get(control.field()));
      held = control.toState().apply(next);
      value = next;
    } catch (RuntimeException e) {
      model.update(Map.of(control.field(), control.toState().apply(before)));
      return;
    }
    model.remember(Map.of(control.field(), held));
    if (!Objects.equals(before, value)) {
      followers.forEach(Runnable::run);
    }
  }

  /** Without this, a label is cut at 80 pixels. */
  private static Model wholeLabel() {
    Map<String, String> style =
        Map.of(
            "description_width", "initial",
            "_view_name", "StyleView",
            "_view_module", "@jupyter-widgets/base");
    return new Model(Model.Module.CONTROLS, "DescriptionStyle", style, changes -> {});
  }
}
