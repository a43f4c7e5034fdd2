package dev.cortado.kernel.spark;

import java.io.File;
import java.nio.file.Path;
import java.time.Duration;

/** The file that takes this kernel's logging, in place of the cells. */
final class SparkLog {
  private static final Duration KEPT = Duration.ofDays(7);

  private final Path file;

  /** Must come before any logger is made. */
  SparkLog() {
    String cache = System.getenv("XDG_CACHE_HOME");
    Path root =
        cache == null || cache.isEmpty()
            ? Path.of(System.getProperty("user.home"), ".cache")
            : Path.of(cache);
    String name =
        "kernel-" + System.currentTimeMillis() / 1000 + "-" + ProcessHandle.current().pid();
    file = root.resolve("cortado").resolve("logs").resolve(name + ".log");
    System.setProperty("cortado.log", file.toString());
    System.setProperty("log4j2.configurationFile", "dev/cortado/kernel/spark/log4j2.properties");
  }

  Path file() {
    return file;
  }

  void deleteOldLogs() {
    long oldest = System.currentTimeMillis() - KEPT.toMillis();
    File[] old = file.resolveSibling("").toFile().listFiles(log -> log.lastModified() < oldest);
    for (File log : old == null ? new File[0] : old) {
      log.delete();
    }
  }
}
