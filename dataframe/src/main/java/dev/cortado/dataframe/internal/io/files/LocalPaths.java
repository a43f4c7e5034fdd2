package dev.cortado.dataframe.internal.io.files;

import dev.cortado.common.Spelling;
import dev.cortado.dataframe.internal.base.FrameException;
import dev.cortado.dataframe.internal.base.IoFailures;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystems;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Paths and patterns on this machine, relative to the working folder. */
public final class LocalPaths {
  private LocalPaths() {}

  /** The path that the user typed, with {@code ~} and {@code file:} understood. */
  static Path of(String path) {
    if (path.isBlank()) {
      throw new FrameException("The path is empty. Give a file's name, such as \"sales.csv\".");
    }
    try {
      if (path.startsWith("~/")) {
        return Path.of(System.getProperty("user.home"), path.substring(2));
      }
      if (path.startsWith("file:/")) {
        Path plain = Path.of(path.replaceFirst("^file:(//(localhost)?)?", ""));
        return path.contains("%") && !Files.exists(plain) ? Path.of(URI.create(path)) : plain;
      }
      return Path.of(path);
    } catch (IllegalArgumentException e) {
      throw new FrameException(
          "%s cannot be a path here: %s. For names outside ASCII, start Jupyter in a UTF-8 locale, such as LC_ALL=C.UTF-8."
              .formatted(path, IoFailures.reason(e)),
          e);
    }
  }

  /** The path if it exists; else what it matches as a pattern, by name. Never none. */
  public static List<Path> matches(String text) throws IOException {
    Path path = of(text);
    if (Files.exists(path)) {
      return List.of(path);
    }
    // The folders that exist are taken as they are, whatever brackets their names hold.
    Path folder = path.getParent();
    while (folder != null && !Files.isDirectory(folder)) {
      folder = folder.getParent();
    }
    Path base = folder == null ? Path.of("") : folder;
    Path rest = path.subpath(folder == null ? 0 : folder.getNameCount(), path.getNameCount());
    boolean isPattern = rest.toString().matches("(?s).*([*?]|\\[.+]|\\{.+}).*");
    List<Path> matches = isPattern ? glob(base, rest) : List.of();
    if (matches.isEmpty()) {
      throw new FrameException(
          (isPattern ? "No file matches " : "There is no file ")
              + text
              + " (looked in "
              + base.toAbsolutePath().normalize()
              + "). "
              + advice(base, rest));
    }
    return matches;
  }

  private static List<Path> glob(Path base, Path pattern) throws IOException {
    // As in a shell, a/**/b also matches a/b.
    String glob = pattern.toString().replace(File.separatorChar, '/').replace("**/", "{**/,}");
    PathMatcher matcher;
    try {
      matcher = FileSystems.getDefault().getPathMatcher("glob:" + glob);
    } catch (IllegalArgumentException e) {
      return List.of();
    }
    boolean deep = glob.contains("**");
    try (Stream<Path> all =
        Files.walk(
            base,
            deep ? Integer.MAX_VALUE : pattern.getNameCount(),
            FileVisitOption.FOLLOW_LINKS)) {
      return all.filter(path -> !path.equals(base) && !(deep && Files.isDirectory(path)))
          .filter(
              path -> isVisible(base.relativize(path)) && matcher.matches(base.relativize(path)))
          .sorted()
          .toList();
    }
  }

  private static boolean isVisible(Path path) {
    return IntStream.range(0, path.getNameCount())
        .noneMatch(part -> InputFiles.isHidden(path.getName(part).toString()));
  }

  private static String advice(Path base, Path rest) throws IOException {
    try (Stream<Path> entries = Files.list(base)) {
      List<String> names =
          entries
              .map(entry -> entry.getFileName().toString())
              .filter(name -> !InputFiles.isHidden(name))
              .sorted()
              .toList();
      return names.isEmpty()
          ? "That folder is empty."
          : Spelling.advice(rest.getName(0).toString(), names);
    }
  }
}
