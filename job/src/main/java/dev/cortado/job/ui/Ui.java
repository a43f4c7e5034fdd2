package dev.cortado.job.ui;

import dev.cortado.dataframe.internal.base.FrameException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;

/**
 * Widgets, and outputs that follow them. A widget's name is its label, and also the parameter by
 * which {@code cortado run -p} sets it.
 */
public final class Ui {
  private final Map<String, String> presets = new ConcurrentHashMap<>();
  private final Screen screen;

  public Ui(Screen screen) {
    this.screen = screen;
  }

  /** One of a list; at first, the first. */
  public <T> Widget<T> dropdown(String name, Collection<? extends T> options) {
    List<T> all = new ArrayList<>(options);
    return widget(name, Controls.dropdown(all), all.get(0));
  }

  /** One of a list. */
  public <T> Widget<T> dropdown(String name, Collection<? extends T> options, T initial) {
    return widget(name, Controls.dropdown(new ArrayList<T>(options)), initial);
  }

  /** Several of a list; at first, all. */
  public <T> Widget<List<T>> select(String name, Collection<? extends T> options) {
    return select(name, options, options);
  }

  /** Several of a list. */
  public <T> Widget<List<T>> select(
      String name, Collection<? extends T> options, Collection<? extends T> initial) {
    return widget(
        name,
        Controls.select(new ArrayList<T>(options)),
        new ArrayList<T>(initial).stream().toList());
  }

  /** A whole number; at first, the least. */
  public Widget<Integer> slider(String name, int min, int max) {
    return slider(name, min, max, min);
  }

  /** A whole number. */
  public Widget<Integer> slider(String name, int min, int max, int initial) {
    return slider(name, min, max, initial, 1);
  }

  /** A whole number, in steps. */
  public Widget<Integer> slider(String name, int min, int max, int initial, int step) {
    checkSlider(name, min, max, step);
    return widget(name, Controls.slider(min, max, step), initial);
  }

  /** A number; at first, the least. */
  public Widget<Double> slider(String name, double min, double max) {
    return slider(name, min, max, min);
  }

  /** A number, in 100 to 1,000 round steps. */
  public Widget<Double> slider(String name, double min, double max, double initial) {
    checkSlider(name, min, max, 1);
    int exponent = (int) Math.floor(Math.log10(max - min)) - 2;
    return slider(
        name, min, max, initial, BigDecimal.ONE.scaleByPowerOfTen(exponent).doubleValue());
  }

  /** A number, in steps. */
  public Widget<Double> slider(String name, double min, double max, double initial, double step) {
    checkSlider(name, min, max, step);
    return widget(name, Controls.slider(min, max, step), initial);
  }

  /** A line of text; at first, empty. */
  public Widget<String> text(String name) {
    return text(name, "");
  }

  /** A line of text. It changes with Enter, or when the box is left. */
  public Widget<String> text(String name, String initial) {
    return widget(name, Controls.text(), initial);
  }

  /** A tick; at first, off. */
  public Widget<Boolean> checkbox(String name) {
    return checkbox(name, false);
  }

  /** A tick. */
  public Widget<Boolean> checkbox(String name, boolean initial) {
    return widget(name, Controls.checkbox(), initial);
  }

  /** A date; at first, today. */
  public Widget<LocalDate> date(String name) {
    return date(name, LocalDate.now(ZoneId.systemDefault()));
  }

  /** A date. */
  public Widget<LocalDate> date(String name, LocalDate initial) {
    return widget(name, Controls.date(), initial);
  }

  /**
   * Shows the widgets, and under them what the callback gives, prints or throws. It runs now, and
   * again whenever one of them changes. With no browser it runs once.
   */
  public void interact(Callable<?> callback, Widget<?>... widgets) {
    screen.interact(callback, List.of(widgets));
  }

  /** The same for a callback that only prints or displays. */
  public void interact(Runnable callback, Widget<?>... widgets) {
    interact(Executors.callable(callback), widgets);
  }

  /** Tables, charts and other values side by side, as plain HTML that wraps if it must. */
  public Object row(Object... things) {
    return screen.row(Arrays.asList(things));
  }

  /**
   * Makes widgets of this name start at a value, given as text. {@code cortado run -p} calls it.
   */
  public void preset(String name, String value) {
    presets.put(name, value);
  }

  @Override
  public String toString() {
    return "Choose a widget: dropdown, select, slider, text, checkbox or date; or interact, or row.";
  }

  private <T> Widget<T> widget(String name, Control<T> control, T initial) {
    WidgetState<T> state = new WidgetState<>(name, control, initial, presets.get(name));
    Widget<T> widget = new Widget<>(state);
    screen.add(widget, state);
    return widget;
  }

  private static void checkSlider(String name, double min, double max, double step) {
    if (!(min < max && step > 0 && Double.isFinite(max - min))) {
      throw new FrameException(
          "The slider \"%s\" needs a min below its max, and a step above 0.".formatted(name));
    }
  }
}
