package dev.cortado.kernel.project;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What has changed in the user's folders. Classes are the top-level ones, by their original names.
 *
 * @param files the paths of the new files among the copies
 * @param users how many classes have a new version only for what they use
 * @param resources the names of those that have changed, by their folder
 */
public record Reload(
    Build build,
    Set<String> files,
    Set<String> changed,
    int users,
    Map<Path, Set<String>> resources) {
  private static final int NAMED = 3;

  /** Nothing, if the folders were only added. */
  public Optional<String> summary() {
    List<String> names =
        Stream.concat(changed.stream(), resources.values().stream().flatMap(Set::stream))
            .map(name -> name.substring(name.lastIndexOf('/') + 1))
            .toList();
    String more =
        users == 1 ? ", with 1 dependent class" : ", with " + users + " dependent classes";
    return names.isEmpty()
        ? Optional.empty()
        : Optional.of("Reloaded " + some(names) + (users == 0 ? "" : more) + ".");
  }

  /** As in "a, b, c and 7 more". */
  public static String some(List<String> names) {
    int listed = Math.min(names.size() - 1, NAMED);
    String last = names.size() > NAMED + 1 ? names.size() - NAMED + " more" : names.get(listed);
    return listed == 0 ? last : String.join(", ", names.subList(0, listed)) + " and " + last;
  }
}
