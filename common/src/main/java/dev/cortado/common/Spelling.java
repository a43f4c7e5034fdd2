package dev.cortado.common;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Finds what a misspelt name may have meant. */
public final class Spelling {
  private static final int MOST_SUGGESTIONS = 3;
  private static final int MOST_LISTED = 20;

  private Spelling() {}

  /** The choices that are at most so many edits from the name, the nearest first. */
  public static Stream<String> near(String name, Stream<String> choices, int mostEdits) {
    return near(name, choices, mostEdits, UnaryOperator.identity());
  }

  /** The same, counting only the edits that are left once both are normalized. */
  public static Stream<String> near(
      String name, Stream<String> choices, int mostEdits, UnaryOperator<String> normalize) {
    LevenshteinDistance limited = new LevenshteinDistance(mostEdits);
    String wanted = normalize.apply(name);
    ToIntFunction<String> edits = choice -> limited.apply(wanted, normalize.apply(choice));
    return choices
        .filter(choice -> edits.applyAsInt(choice) >= 0)
        .sorted(Comparator.comparingInt(edits));
  }

  /** A sentence for an error: the nearest of {@code choices} or, if none is near, what there is. */
  public static String advice(String name, Collection<String> choices) {
    int mostEdits = Math.max(2, name.length() / 3);
    List<String> near =
        near(name, choices.stream(), mostEdits, text -> text.toLowerCase(Locale.ROOT))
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
