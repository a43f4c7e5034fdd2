package dev.cortado.kernel.spark;

import dev.cortado.kernel.Platform;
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
  SparkLog(Path scratch) {
    folder = inCache().orElse(scratch);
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

  void deleteOldLogs() {
    long oldest = System.currentTimeMillis() - KEPT.toMillis();
    File[] old =
        folder
            .toFile()
            .listFiles(log -> log.getName().endsWith(".log") && log.lastModified() < oldest);
    for (File log : old == null ? new File[0] : old) {
      log.delete();
    }
  }

  /** The user's folder of logs, closed to others: a failed task's message can quote data. */
  private static Optional<Path> inCache() {
    Path cache = Platform.cache();
    if (!cache.isAbsolute()) {
      return Optional.empty(); // The home of a user without an account is "?".
    }
    try {
      Path logs = Files.createDirectories(cache.resolve("logs"));
      if (logs.getFileSystem().supportedFileAttributeViews().contains("posix")) {
        Files.setPosixFilePermissions(logs, PosixFilePermissions.fromString("rwx------"));
      }
      return Optional.of(logs);
    } catch (IOException e) {
      return Optional.empty(); // Given no file to write to, Spark would log to the cell.
    }
  }
}
