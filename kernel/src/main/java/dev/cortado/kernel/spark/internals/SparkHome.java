package dev.cortado.kernel.spark.internals;

import dev.cortado.kernel.Jars;
import dev.cortado.kernel.Platform;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * A Spark installation for {@code local-cluster} to start executors from, and for YARN's client to
 * upload. It is a temporary one, because workers write their executors' files into it.
 */
final class SparkHome {
  private static final String HOME = "SPARK_HOME";

  private SparkHome() {}

  /** Runs {@code start} while SPARK_HOME names an installation made in {@code folder}. */
  static <T> T during(Path folder, Supplier<T> start)
      throws IOException, ReflectiveOperationException {
    Path home = Files.createDirectories(folder.resolve("home"));
    Files.createFile(home.resolve("RELEASE"));
    Path jars = Files.createDirectory(home.resolve("jars"));
    // Spark's added modules belong beside the others: YARN's holds the application master.
    List<Path> sparks =
        Stream.concat(
                Jars.all().stream().filter(Jars::isSparks),
                Jars.appended().stream()
                    .filter(jar -> jar.toUri().getPath().contains("/org/apache/spark/")))
            .toList();
    for (Path jar : sparks) {
      if (jar.toString().endsWith(".jar")) {
        link(jars.resolve(jar.getFileName()), jar);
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

  /** Windows lets only administrators make symbolic links. */
  private static void link(Path name, Path jar) throws IOException {
    if (!Platform.WINDOWS) {
      Files.createSymbolicLink(name, jar);
    } else if (Files.getFileStore(jar).equals(Files.getFileStore(name.resolveSibling("")))) {
      Files.createLink(name, jar);
    } else {
      Files.copy(jar, name);
    }
  }

  /** Both take the installation from the environment alone. */
  @SuppressWarnings("unchecked")
  private static Map<String, String> writableEnvironment() throws ReflectiveOperationException {
    Map<String, String> readOnly = System.getenv();
    Field wrapped = readOnly.getClass().getDeclaredField("m");
    wrapped.setAccessible(true);
    return (Map<String, String>) wrapped.get(readOnly);
  }
}
