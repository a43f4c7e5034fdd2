package dev.cortado.dataframe.internal.render.chart;

import java.util.List;
import java.util.stream.Stream;

/** One pair of axes with the figures on it, from the bottom up. All have the same x axis. */
record Panel(String title, List<Figure> left, List<Figure> right) {
  static Panel of(String title, Figure figure) {
    return new Panel(title, List.of(figure), List.of());
  }

  Figure first() {
    return figures().get(0);
  }

  List<Figure> figures() {
    return Stream.concat(left.stream(), right.stream()).toList();
  }

  /** The names of the series of all its figures, in the order of their colours. */
  List<String> seriesNames() {
    return figures().stream().flatMap(figure -> figure.legend().names().stream()).toList();
  }

  boolean hasBarText() {
    return figures().size() == 1 && first().hasBarText();
  }
}
