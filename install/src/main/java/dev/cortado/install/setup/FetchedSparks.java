package dev.cortado.install.setup;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import org.apache.commons.io.file.PathUtils;

/** The Sparks that {@code --spark} has put in a kernel's folder, each under its version. */
record FetchedSparks(Path kernel) {
  private static final String PREFIX = "spark-";

  Path home(String version) {
    return kernel.resolve(PREFIX + version);
  }

  /** Copies a Spark's jars into its home, which appears whole or not at all. */
  void store(String version, List<Path> jars) throws IOException {
    Path partial = home(version + ".part");
    Files.createDirectories(partial.resolve("jars"));
    for (Path jar : jars) {
      Path copy = partial.resolve("jars").resolve(jar.getFileName());
      Files.copy(jar, copy, StandardCopyOption.REPLACE_EXISTING);
      if (copy.getFileName().toString().matches("(janino|commons-compiler)-.*")) {
        removeSignature(copy);
      }
    }
    Files.writeString(
        partial.resolve("RELEASE"), "Spark " + version + ", from its Maven artifacts\n");
    if (Files.exists(home(version))) {
      PathUtils.deleteDirectory(home(version));
    }
    Files.move(partial, home(version));
  }

  void deleteAll() throws IOException {
    deleteAllBut(kernel);
  }

  void deleteAllBut(Path kept) throws IOException {
    try (DirectoryStream<Path> homes = Files.newDirectoryStream(kernel, PREFIX + "4.*")) {
      for (Path home : homes) {
        if (!home.equals(kept)) {
          PathUtils.deleteDirectory(home);
        }
      }
    }
  }

  /** A class-data archive leaves signed classes out. */
  private static void removeSignature(Path jar) throws IOException {
    try (FileSystem zip = FileSystems.newFileSystem(jar);
        DirectoryStream<Path> files =
            Files.newDirectoryStream(zip.getPath("META-INF"), "*.{SF,DSA,RSA}")) {
      for (Path file : files) {
        Files.delete(file);
      }
    }
  }
}
