package dev.cortado.job.ui;

import java.io.Serializable;

/**
 * A control in the notebook, with a value. End a cell with it to show it, or give it to {@code
 * ui.interact}. A lambda that Spark runs gets the value that it had then.
 */
public final class Widget<T> implements Serializable {
  private final WidgetState<T> state;

  Widget(WidgetState<T> state) {
    this.state = state;
  }

  /** What the control is set to now. */
  public T value() {
    return state.value();
  }

  @Override
  public String toString() {
    return state.name() + ": " + value();
  }
}
