package dev.cortado.kernel.spark;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Optional;

/** The file that takes this kernel's logging, in place of the cells. */
final class SparkLog {
  private static final Duration KEPT = Duration.ofDays(7);
  private static final String CONFIGURATION = "log4j2.configurationFile";

  private final Path folder;
  private final Path file;

  /** Must come before any logger is made. */
  SparkLog() {
    Path cache =
        Optional.ofNullable(System.getenv("XDG_CACHE_HOME"))
            .filter(named -> !named.isEmpty())
            .map(Path::of)
            .orElse(Path.of(System.getProperty("user.home"), ".cache"));
    folder = cache.resolve("cortado").resolve("logs");
    long started = System.currentTimeMillis() / 1000;
    file = folder.resolve("kernel-" + started + "-" + ProcessHandle.current().pid() + ".log");
    System.setProperty("cortado.log", file.toString());
    if (System.getProperty(CONFIGURATION) == null) {
      System.setProperty(CONFIGURATION, "dev/cortado/kernel/spark/log4j2.properties");
    }
  }

  Path file() {
    return file;
  }

  /** Deletes old logs, and keeps other users out: a failed task's message can quote data. */
  void tidy() throws IOException {
    File logs = folder.toFile();
    if (logs.isDirectory()
        && folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
    }
    long oldest = System.currentTimeMillis() - KEPT.toMillis();
    File[] old = logs.listFiles(log -> log.lastModified() < oldest);
    for (File log : old == null ? new File[0] : old) {
      log.delete();
    }
  }
}
