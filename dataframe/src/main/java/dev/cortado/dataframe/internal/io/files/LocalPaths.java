package dev.cortado.dataframe.internal.io.files;

import dev.cortado.common.NearFiles;
import dev.cortado.dataframe.internal.base.FrameException;
import dev.cortado.dataframe.internal.base.IoFailures;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Paths and patterns on this machine, relative to the working folder. */
public final class LocalPaths {
  private LocalPaths() {}

  /** The path that the user typed, with {@code ~} and {@code file:} understood. */
  static Path of(String text) {
    return of(FileSystems.getDefault(), text);
  }

  static Path of(FileSystem system, String text) {
    try {
      return system.getPath(plain(system, text));
    } catch (InvalidPathException e) {
      throw invalid(text, e);
    }
  }

  /** The path if it exists; else what it matches as a pattern, by name. Never none. */
  public static List<Path> matches(String text) throws IOException {
    return matches(FileSystems.getDefault(), text);
  }

  /** A pattern stays text throughout, as on Windows no Path can hold a * or a ?. */
  static List<Path> matches(FileSystem system, String text) throws IOException {
    String path = plain(system, text);
    if (exists(system, path)) {
      return List.of(system.getPath(path));
    }
    // The folders that exist are taken as they are, whatever brackets their names hold.
    int end = path.lastIndexOf('/') + 1;
    while (end > 0 && !isFolder(system, path.substring(0, end))) {
      end = path.lastIndexOf('/', end - 2) + 1;
    }
    Path base = system.getPath(path.substring(0, end));
    String rest = path.substring(end).replaceAll("/+", "/").replaceFirst("/$", "");
    boolean isPattern = rest.matches("(?s).*([*?]|\\[.+]|\\{.+}).*");
    List<Path> matches = isPattern ? glob(base, rest) : List.of();
    if (matches.isEmpty()) {
      if (!isPattern) {
        // It may be no path at all, which is then the thing to say.
        of(system, text);
      }
      throw new FrameException(
          (isPattern ? "No file matches " : "There is no file ")
              + text
              + " (looked in "
              + base.toAbsolutePath().normalize()
              + "). "
              + NearFiles.advice(
                  base, rest.replaceFirst("(?s)(?<=.)/.*", ""), InputFiles::isHidden));
    }
    return matches;
  }

  /** The text as a path of the file system, with / between its names. */
  private static String plain(FileSystem system, String text) {
    if (text.isBlank()) {
      throw new FrameException("The path is empty. Give a file's name, such as \"sales.csv\".");
    }
    String separator = system.getSeparator();
    String path = text.replace(separator, "/");
    if (path.startsWith("~/")) {
      return System.getProperty("user.home").replace(separator, "/") + path.substring(1);
    } else if (!path.startsWith("file:/")) {
      return path;
    }
    // What is left of file://server/share is a network path.
    path = path.replaceFirst("^file:(//(localhost)?(?=/))?", "");
    path = separator.equals("/") ? path : path.replaceFirst("^/+(?=[a-zA-Z]:)", "");
    return exists(system, path) ? path : WebAddress.unescape(path);
  }

  private static boolean exists(FileSystem system, String path) {
    try {
      return Files.exists(system.getPath(path));
    } catch (InvalidPathException e) {
      return false;
    }
  }

  private static boolean isFolder(FileSystem system, String path) {
    return exists(system, path) && Files.isDirectory(system.getPath(path));
  }

  private static FrameException invalid(String text, InvalidPathException failure) {
    String advice =
        text.chars().allMatch(letter -> letter < 128)
            ? "Check its spelling."
            : "For names outside ASCII, start Jupyter in a UTF-8 locale, such as LC_ALL=C.UTF-8.";
    return new FrameException(
        "%s cannot be a path here: %s. %s".formatted(text, IoFailures.reason(failure), advice),
        failure);
  }

  private static List<Path> glob(Path base, String pattern) throws IOException {
    PathMatcher matcher;
    try {
      // As in a shell, a/**/b also matches a/b.
      matcher = base.getFileSystem().getPathMatcher("glob:" + pattern.replace("**/", "{**/,}"));
    } catch (IllegalArgumentException e) {
      return List.of();
    }
    boolean deep = pattern.contains("**");
    try (Stream<Path> all =
        Files.walk(
            base,
            deep ? Integer.MAX_VALUE : pattern.split("/", -1).length,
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
}
