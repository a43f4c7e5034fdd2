package dev.cortado.kernel;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Optional;

/** Where things are on this operating system. */
public final class Platform {
  public static final boolean WINDOWS = System.getProperty("os.name").startsWith("Windows");
  private static final boolean MAC = System.getProperty("os.name").startsWith("Mac");

  private Platform() {}

  /** The home folder as Jupyter sees it: {@code HOME} counts, which {@code user.home} ignores. */
  public static Path home() {
    return folderIn(WINDOWS ? "USERPROFILE" : "HOME")
        .orElse(Path.of(System.getProperty("user.home")));
  }

  /** The folder for what can be fetched again. */
  public static Path cache() {
    return folderIn(WINDOWS ? "LOCALAPPDATA" : "XDG_CACHE_HOME")
        .orElse(home().resolve(".cache"))
        .resolve("cortado");
  }

  /** A folder in the cache, made if need be and closed to others. Empty if it cannot be made. */
  public static Optional<Path> privateFolder(String name) {
    if (!cache().isAbsolute()) {
      return Optional.empty(); // The home of a user without an account is "?".
    }
    try {
      return Optional.of(makePrivate(cache().resolve(name))).filter(Files::isWritable);
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  /** Makes a folder if need be, and closes it to others. */
  public static Path makePrivate(Path folder) throws IOException {
    Files.createDirectories(folder);
    if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
    }
    return folder;
  }

  /** The folder that an environment variable names, if it is set. */
  public static Optional<Path> folderIn(String variable) {
    return Optional.ofNullable(System.getenv(variable))
        .filter(value -> !value.isBlank())
        .map(value -> Path.of(value).toAbsolutePath());
  }

  /** The user's Jupyter data folder, by the rules of jupyter_core. */
  public static Path jupyterData() {
    Path usual;
    if (MAC) {
      usual = home().resolve("Library/Jupyter");
    } else if (WINDOWS) {
      usual = folderIn("APPDATA").orElse(home()).resolve("jupyter");
    } else {
      usual = folderIn("XDG_DATA_HOME").orElse(home().resolve(".local/share")).resolve("jupyter");
    }
    return folderIn("JUPYTER_DATA_DIR").orElse(usual);
  }

  public static Path javaHome() {
    return Path.of(System.getProperty("java.home"));
  }

  public static Path java() {
    return javaHome().resolve("bin").resolve(WINDOWS ? "java.exe" : "java");
  }
}
