package dev.cortado.kernel.spark.internals;

import dev.cortado.kernel.Jars;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Gives the workers of {@code local-cluster} a Spark installation to start executors from. It is a
 * temporary one, because they write their executors' files into it.
 */
final class LocalCluster {
  private static final String HOME = "SPARK_HOME";

  private LocalCluster() {}

  /** Runs {@code start} while SPARK_HOME names an installation made in {@code folder}. */
  static <T> T withHome(Path folder, Supplier<T> start)
      throws IOException, ReflectiveOperationException {
    Path home = Files.createDirectories(folder.resolve("home"));
    Files.createFile(home.resolve("RELEASE"));
    Path jars = Files.createDirectory(home.resolve("jars"));
    for (Path jar : Jars.all()) {
      if (jar.toString().endsWith(".jar") && Jars.isSparks(jar)) {
        Files.createSymbolicLink(jars.resolve(jar.getFileName()), jar);
      }
    }
    Map<String, String> environment = writableEnvironment();
    String before = environment.put(HOME, home.toString());
    try {
      return start.get();
    } finally {
      environment.compute(HOME, (name, ours) -> before);
    }
  }

  /** A worker takes its installation from the environment alone, and else uses the notebook's. */
  @SuppressWarnings("unchecked")
  private static Map<String, String> writableEnvironment() throws ReflectiveOperationException {
    Map<String, String> readOnly = System.getenv();
    Field wrapped = readOnly.getClass().getDeclaredField("m");
    wrapped.setAccessible(true);
    return (Map<String, String>) wrapped.get(readOnly);
  }
}
