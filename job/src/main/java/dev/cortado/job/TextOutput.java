package dev.cortado.job;

import dev.cortado.dataframe.DataFrames;
import dev.cortado.dataframe.Tabular;
import dev.cortado.dataframe.internal.render.SharedSecrets;
import dev.cortado.job.ui.Screen;
import dev.cortado.job.ui.Widget;
import dev.cortado.job.ui.WidgetState;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.sql.Dataset;
import org.jspecify.annotations.Nullable;

/** Shows on standard output what a notebook would show under a cell. */
record TextOutput(DataFrames pd) implements Screen {
  /** What {@code display} gives. As the value of a cell, it is not shown. */
  static final String DISPLAY_ID = "display";

  @SuppressWarnings("ReferenceEquality") // An equal string is a value like any other.
  void showResult(@Nullable Object value, int rows) {
    boolean statement = value instanceof Dataset<?> result && result.schema().isEmpty();
    if (value != null && value != DISPLAY_ID && !statement) {
      System.out.println(text(value, rows));
    }
  }

  String text(@Nullable Object value, int rows) {
    if (value instanceof Dataset<?> stream && stream.isStreaming()) {
      return "A stream of " + String.join(", ", stream.columns());
    } else if (value instanceof Dataset || value instanceof Tabular) {
      return SharedSecrets.show(pd.options(), value, rows).preview().toText();
    }
    String inBrackets = Arrays.deepToString(new Object[] {value});
    return inBrackets.substring(1, inBrackets.length() - 1);
  }

  @Override
  public void add(Widget<?> widget, WidgetState<?> state) {}

  @Override
  public void interact(Callable<?> callback, List<Widget<?>> widgets) {
    widgets.forEach(System.out::println);
    try {
      showResult(callback.call(), pd.options().maxRows());
    } catch (Exception e) {
      throw ExceptionUtils.asRuntimeException(e); // Rethrows e itself, checked or not.
    }
  }

  @Override
  public Object row(List<?> things) {
    return things.stream()
        .map(thing -> text(thing, pd.options().maxRows()))
        .collect(Collectors.joining("\n\n"));
  }
}
