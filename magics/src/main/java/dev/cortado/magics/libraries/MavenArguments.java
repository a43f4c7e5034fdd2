package dev.cortado.magics.libraries;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** The words after {@code %maven}: artifacts, and the ids of the repositories to ask. */
record MavenArguments(List<String> coordinates, List<String> from) {
  static MavenArguments of(List<String> all) {
    List<String> coordinates = new ArrayList<>();
    List<String> from = new ArrayList<>();
    for (Iterator<String> words = all.iterator(); words.hasNext(); ) {
      String word = words.next();
      if (word.equals("--from") && words.hasNext()) {
        from.add(words.next());
      } else if (word.startsWith("--from=")) {
        from.add(word.substring("--from=".length()));
      } else if (word.equals("//")) {
        break;
      } else if (!word.matches("-v+|--verbose")) { // IJava's; there is nothing more to say.
        coordinates.add(word);
      }
    }
    return new MavenArguments(coordinates, from);
  }
}
