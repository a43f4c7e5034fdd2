package dev.cortado.dataframe.internal.render.chart;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Makes users' text fit beside an axis or in a legend. */
final class LabelText {
  private static final int MOST_CHARACTERS = 40;
  private static final String MIDNIGHT = " 00:00:00";

  private LabelText() {}

  /** One short line each. They stay distinct, as Vega-Lite would merge two that are the same. */
  static List<String> fit(List<String> texts) {
    boolean days = texts.stream().allMatch(text -> text.endsWith(MIDNIGHT));
    Set<String> labels = new LinkedHashSet<>();
    for (String text : texts) {
      String label = cut(days ? text.replace(MIDNIGHT, "") : text, MOST_CHARACTERS);
      String distinct = label.isBlank() ? "\"" + label + "\"" : label;
      for (int copy = 2; !labels.add(distinct); copy++) {
        distinct = label + " (" + copy + ")";
      }
    }
    return List.copyOf(labels);
  }

  static String cut(String text, int mostCharacters) {
    String line = text.replaceAll("[\\p{Cntrl}\\u2028\\u2029]", " ");
    return line.codePointCount(0, line.length()) <= mostCharacters
        ? line
        : line.substring(0, line.offsetByCodePoints(0, mostCharacters - 1)) + "…";
  }
}
