package dev.cortado.kernel.project;

import java.io.File;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The times and sizes of all that is under some folders, at one moment. */
final class FileStamps {
  /** A file, whose name is its path below the folder, with slashes. */
  record Stamp(Path folder, String name, File file, long millis, long size) {
    /** No cell can name a class that has no package, so such a file passes for a resource. */
    boolean isClass() {
      return name.endsWith(ProjectClass.SUFFIX) && name.contains("/");
    }

    String withoutSuffix() {
      return name.substring(0, name.lastIndexOf('.'));
    }
  }

  private final List<Stamp> files = new ArrayList<>();
  private final List<Stamp> directories = new ArrayList<>();

  FileStamps(Collection<Path> folders) throws IOException {
    for (Path folder : folders) {
      if (Files.isDirectory(folder)) {
        walk(folder);
      } else {
        directories.add(new Stamp(folder, "", folder.toFile(), 0, 0));
      }
    }
  }

  List<Stamp> files() {
    return files;
  }

  /**
   * Runs before each cell, so it asks for times alone, in the cheapest way. That of a directory
   * tells of files that have come or gone.
   */
  boolean isCurrent() {
    return Stream.concat(directories.stream(), files.stream())
        .allMatch(known -> known.file().lastModified() == known.millis());
  }

  List<Stamp> classes() {
    return files.stream().filter(Stamp::isClass).toList();
  }

  /** When a class was last written, or any file came or went. */
  long lastChangeMillis() {
    return Stream.concat(directories.stream(), classes().stream())
        .mapToLong(Stamp::millis)
        .max()
        .orElse(0);
  }

  private void walk(Path folder) throws IOException {
    // There, each save and each file that a cell writes would be a reload.
    boolean holdsNotebook =
        Path.of("").toAbsolutePath().startsWith(folder.toAbsolutePath().normalize());
    Files.walkFileTree(
        folder,
        Set.of(FileVisitOption.FOLLOW_LINKS),
        Integer.MAX_VALUE,
        new SimpleFileVisitor<Path>() {
          @Override
          public FileVisitResult preVisitDirectory(Path path, BasicFileAttributes attributes) {
            if (!path.equals(folder) && String.valueOf(path.getFileName()).startsWith(".")) {
              return FileVisitResult.SKIP_SUBTREE;
            }
            directories.add(stamp(folder, "", path, attributes));
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path path, BasicFileAttributes attributes) {
            if (attributes.isRegularFile()
                && (!holdsNotebook || path.toString().endsWith(ProjectClass.SUFFIX))) {
              String name = folder.relativize(path).toString().replace(File.separatorChar, '/');
              files.add(stamp(folder, name, path, attributes));
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path path, IOException failure) {
            return FileVisitResult.CONTINUE; // A build may be deleting it.
          }
        });
  }

  private static Stamp stamp(Path folder, String name, Path path, BasicFileAttributes attributes) {
    return new Stamp(
        folder, name, path.toFile(), attributes.lastModifiedTime().toMillis(), attributes.size());
  }
}
