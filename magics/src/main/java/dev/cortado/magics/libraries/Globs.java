package dev.cortado.magics.libraries;

import dev.cortado.kernel.UserError;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.zip.ZipFile;
import org.dflib.jjava.jupyter.kernel.util.PathsHandler;

/** Finds the files that a magic's arguments name. A pattern that finds none is an error. */
final class Globs {
  private Globs() {}

  /** Jars and folders of classes; an argument may join several as {@code java -cp} does. */
  static List<Path> classPath(List<String> patterns) {
    List<Path> paths = new ArrayList<>();
    for (String joined : patterns) {
      for (String pattern : PathsHandler.split(joined)) {
        paths.addAll(
            some(pattern, "jar or folder", path -> Files.isDirectory(path) || isJar(path)));
      }
    }
    return paths;
  }

  /** Jars, where a folder stands for those in it. */
  static List<Path> jars(List<String> patterns) {
    List<Path> paths = new ArrayList<>();
    for (String pattern : patterns) {
      boolean folder = !pattern.matches(".*[*?].*") && Files.isDirectory(Path.of(expand(pattern)));
      paths.addAll(some(folder ? pattern + "/*.jar" : pattern, "jar", Globs::isJar));
    }
    return paths;
  }

  static Path one(String pattern) {
    return some(pattern, "file", path -> true).get(0);
  }

  static List<Path> some(String pattern, String kind, Predicate<Path> wanted) {
    List<Path> found = any(pattern).stream().filter(wanted).toList();
    if (found.isEmpty()) {
      throw new UserError(
          "There is no %s at %s. The notebook's folder is %s."
              .formatted(kind, pattern, Path.of("").toAbsolutePath()));
    }
    return found;
  }

  static List<Path> any(String pattern) {
    try {
      String glob = expand(pattern).replace(File.separatorChar, '/');
      return PathsHandler.resolveGlobs(glob).stream()
          .map(path -> path.toAbsolutePath().normalize())
          .sorted()
          .toList();
    } catch (RuntimeException e) { // How the library reports a folder that it cannot list.
      if (e.getCause() instanceof NoSuchFileException) {
        return List.of();
      }
      throw new UserError("Cannot look for " + pattern + ": " + ResolverErrors.reason(e), e);
    }
  }

  private static String expand(String pattern) {
    return pattern.startsWith("~/")
        ? System.getProperty("user.home") + pattern.substring(1)
        : pattern;
  }

  /** A broken jar on the class path would fail every later cell, so it is refused here. */
  private static boolean isJar(Path path) {
    if (!Files.isRegularFile(path) || !path.toString().matches("(?i).*\\.(jar|zip)")) {
      return false;
    }
    try {
      new ZipFile(path.toFile()).close();
      return true;
    } catch (IOException e) {
      throw new UserError(path + " cannot be read as a jar (" + e.getMessage() + ").", e);
    }
  }
}
