package dev.cortado.kernel.project;

import dev.cortado.kernel.project.FileStamps.Stamp;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The Java sources that the classes are compiled from. Belongs to the cell's thread. */
final class SourceFolders {
  private static final String SUFFIX = ".java";

  private final Set<Path> folders = new LinkedHashSet<>();
  private Map<String, Stamp> byClass = Map.of();
  private final Set<String> everSeen = new HashSet<>();
  private @Nullable FileStamps stamps;

  void add(Path folder) {
    folders.add(folder);
    stamps = null;
  }

  /** Looks at the files again, and says whether any has changed. */
  boolean refresh() throws IOException {
    if (stamps != null && stamps.isCurrent()) {
      return false;
    }
    stamps = new FileStamps(folders);
    byClass = new HashMap<>();
    for (Stamp file : stamps.files()) {
      if (file.name().endsWith(SUFFIX) && !file.name().endsWith("-info" + SUFFIX)) {
        byClass.putIfAbsent(file.withoutSuffix(), file);
      }
    }
    everSeen.addAll(byClass.keySet());
    return true;
  }

  /** Whether these classes had sources, and none is left. */
  boolean areDeleted(List<String> classNames) {
    return classNames.stream().anyMatch(everSeen::contains)
        && classNames.stream().noneMatch(byClass::containsKey);
  }

  Optional<Stamp> of(String className) {
    return Optional.ofNullable(byClass.get(className));
  }

  /** Those that are newer than their classes, or have none. */
  List<Stamp> newerThan(FileStamps compiled) {
    Map<String, Long> times = new HashMap<>();
    compiled.files().forEach(file -> times.merge(file.name(), file.millis(), Math::max));
    return byClass.entrySet().stream()
        .filter(
            source ->
                source.getValue().millis()
                    > times.getOrDefault(source.getKey() + ProjectClass.SUFFIX, 0L))
        .map(Map.Entry::getValue)
        .sorted(Comparator.comparing(Stamp::name))
        .toList();
  }
}
