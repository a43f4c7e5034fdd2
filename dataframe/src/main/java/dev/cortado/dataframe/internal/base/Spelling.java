package dev.cortado.dataframe.internal.base;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.ToIntFunction;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Finds what a misspelt name may have meant. */
public final class Spelling {
  private static final int MOST_SUGGESTIONS = 3;
  private static final int MOST_LISTED = 20;

  private Spelling() {}

  /** A sentence for an error: the nearest of {@code choices} or, if none is near, what there is. */
  public static String advice(String name, Collection<String> choices) {
    String wanted = name.toLowerCase(Locale.ROOT);
    ToIntFunction<String> distance =
        choice ->
            LevenshteinDistance.getDefaultInstance().apply(wanted, choice.toLowerCase(Locale.ROOT));
    List<String> near =
        choices.stream()
            .filter(choice -> distance.applyAsInt(choice) <= Math.max(2, name.length() / 3))
            .sorted(Comparator.comparingInt(distance))
            .limit(MOST_SUGGESTIONS)
            .toList();
    if (!near.isEmpty()) {
      return "Did you mean \"" + String.join("\" or \"", near) + "\"?";
    }
    if (choices.isEmpty()) {
      return "There are none.";
    }
    String listed = String.join(", ", choices.stream().limit(MOST_LISTED).toList());
    int more = choices.size() - MOST_LISTED;
    return "Choose from: " + listed + (more > 0 ? " and " + more + " more." : ".");
  }
}
