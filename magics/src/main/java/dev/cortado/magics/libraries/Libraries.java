package dev.cortado.magics.libraries;

import dev.cortado.kernel.Jars;
import dev.cortado.kernel.cell.Notebook;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The libraries that a notebook has added. Belongs to the cell's thread. */
public final class Libraries {
  /** The settings that {@link #addNamedIn} acts on, as spark-submit does and Spark does not. */
  public static final Set<String> SETTINGS =
      Set.of("spark.jars", "spark.jars.packages", "spark.jars.repositories");

  private final Set<Path> added = new LinkedHashSet<>();
  private @Nullable LoadedJars loaded;
  private @Nullable Maven maven;

  /** Adds the jars and packages that Spark's settings name. Gives whether any was new. */
  public boolean addNamedIn(Notebook notebook, Map<String, String> settings) {
    int before = added.size();
    for (String url : items(settings, "spark.jars.repositories")) {
      maven().addRepository("spark-" + Integer.toHexString(url.hashCode()), url);
    }
    List<String> packages = items(settings, "spark.jars.packages");
    if (!packages.isEmpty()) {
      addArtifacts(notebook, packages, List.of());
    }
    List<String> localJars =
        items(settings, "spark.jars").stream()
            .map(jar -> jar.replaceFirst("^(file|local):(//)?", ""))
            .filter(jar -> !jar.contains("://"))
            .toList();
    addFiles(notebook, Globs.jars(localJars));
    return added.size() > before;
  }

  /** Made on first use, which keeps the resolver's classes out of the kernel's start. */
  Maven maven() {
    if (maven == null) {
      maven = new Maven(loaded());
    }
    return maven;
  }

  void addArtifacts(Notebook notebook, List<String> coordinates, List<String> repositoryIds) {
    add(notebook, maven().resolve(coordinates, repositoryIds));
  }

  void addFiles(Notebook notebook, List<Path> paths) {
    List<String> notices =
        paths.stream().flatMap(path -> loaded().noticeFor(path).stream()).toList();
    add(notebook, new Resolution(paths, notices));
  }

  void add(Notebook notebook, Resolution resolution) {
    resolution.notices().forEach(System.err::println);
    List<Path> fresh = resolution.paths().stream().filter(path -> !added.contains(path)).toList();
    if (!fresh.isEmpty()) {
      added.addAll(fresh);
      fresh.forEach(loaded()::add);
      LibraryDriver.register();
      notebook.addLibraries(fresh);
    }
  }

  String list() {
    return added.isEmpty()
        ? "Nothing has been added to the class path."
        : added.stream().map(Path::toString).collect(Collectors.joining("\n"));
  }

  private LoadedJars loaded() {
    if (loaded == null) {
      loaded = new LoadedJars(Jars.all());
    }
    return loaded;
  }

  private static List<String> items(Map<String, String> settings, String key) {
    return Arrays.stream(settings.getOrDefault(key, "").split(","))
        .map(String::strip)
        .filter(item -> !item.isEmpty())
        .toList();
  }
}
