package dev.cortado.job.ui;

import java.util.List;
import java.util.concurrent.Callable;

/** What shows widgets: a notebook, or the log of a job. */
public interface Screen {
  /** Is told of each widget as it is made. */
  void add(Widget<?> widget, WidgetState<?> state);

  void interact(Callable<?> callback, List<Widget<?>> widgets);

  /** A value that shows as these things together. */
  Object row(List<?> things);
}
