package dev.cortado.kernel;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What this JVM was started with. */
public final class Jars {
  /** The property that names the folder with Spark's {@code jars}. Only an install sets it. */
  public static final String SPARK_HOME = "cortado.spark.home";

  private Jars() {}

  /** The jars and folders of the class path. */
  public static List<Path> all() {
    return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
        .map(entry -> Path.of(entry).toAbsolutePath())
        .toList();
  }

  public static Optional<Path> sparkHome() {
    return Optional.ofNullable(System.getProperty(SPARK_HOME)).map(Path::of);
  }

  /** Whether executors have it too. Outside an install, nothing tells Spark's jars from ours. */
  public static boolean isSparks(Path jar) {
    return sparkHome().map(jar::startsWith).orElse(true);
  }
}
