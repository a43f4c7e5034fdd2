package dev.cortado.kernel.spark;

import dev.cortado.kernel.Platform;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** The file that takes this kernel's logging, in place of the cells. */
final class SparkLog {
  private static final Duration KEPT = Duration.ofDays(7);
  private static final String CONFIGURATION = "log4j2.configurationFile";

  private final Path folder;
  private final Path file;

  /** Held here, or its level is forgotten. */
  private @Nullable Logger netlib;

  /** Must come before any logger is made. */
  SparkLog(Path scratch) {
    // A failed task's message can quote data. Given no file to write to, Spark would log to the
    // cell.
    folder = Platform.privateFolder("logs").orElse(scratch);
    long started = System.currentTimeMillis() / 1000;
    file = folder.resolve("kernel-" + started + "-" + ProcessHandle.current().pid() + ".log");
    System.setProperty("cortado.log", file.toString());
    // Hive's embedded database would put its log beside the notebook.
    System.getProperties()
        .putIfAbsent("derby.stream.error.file", scratch.resolve("derby.log").toString());
    if (System.getProperty(CONFIGURATION) == null) {
      System.setProperty(CONFIGURATION, "dev/cortado/kernel/spark/log4j2.properties");
    }
  }

  /** MLlib's linear algebra warns on standard error, which is the cell, that it runs in Java. */
  void quietMllib() {
    netlib = Logger.getLogger("dev.ludovic.netlib");
    netlib.setLevel(Level.SEVERE);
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
}
