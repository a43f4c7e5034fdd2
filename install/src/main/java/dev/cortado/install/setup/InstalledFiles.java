package dev.cortado.install.setup;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The copy of a distribution in a kernel's folder, with a list of what was copied. */
record InstalledFiles(Path folder) {
  boolean exist() {
    return Files.exists(list());
  }

  /** Old files are deleted and not written over, as running kernels have them open. */
  void replaceWith(Distribution source) throws IOException {
    if (exist()) {
      deleteListed();
    }
    List<Path> files = source.files();
    Files.createDirectories(folder);
    // The list comes first, so that a copy that fails part-way can be repeated or removed.
    Files.write(list(), files.stream().map(Path::toString).toList());
    for (Path file : files) {
      Path copy = folder.resolve(file);
      Files.createDirectories(copy.getParent());
      Files.copy(source.folder().resolve(file), copy, StandardCopyOption.REPLACE_EXISTING);
    }
    folder.resolve("bin/cortado").toFile().setExecutable(true, false);
  }

  /** The listed files that are gone. */
  List<Path> missing() throws IOException {
    return listed().stream().filter(Files::notExists).toList();
  }

  /** Deletes the listed files, and the folders that this leaves empty. */
  void delete() throws IOException {
    deleteListed();
    Files.delete(list());
    try (Stream<Path> tree = Files.walk(folder)) {
      // File.delete leaves a folder that has something in it.
      tree.filter(Files::isDirectory)
          .sorted(Comparator.reverseOrder())
          .forEach(directory -> directory.toFile().delete());
    }
  }

  private void deleteListed() throws IOException {
    for (Path file : listed()) {
      Files.deleteIfExists(file);
    }
  }

  private List<Path> listed() throws IOException {
    return Files.readAllLines(list()).stream()
        .filter(line -> !line.isBlank())
        .map(folder::resolve)
        .toList();
  }

  private Path list() {
    return folder.resolve("installed-files.txt");
  }
}
