package dev.cortado.install.setup;

import dev.cortado.common.NativeSettings;
import dev.cortado.install.JvmOptions;
import dev.cortado.kernel.Jars;
import dev.cortado.kernel.Platform;
import dev.cortado.kernel.UserError;
import dev.cortado.kernel.spark.config.SparkVersion;
import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.StreamSupport;

/**
 * What the user chose at install. An upgrade keeps it.
 *
 * @param sparkVersion a Spark from Maven in place of ours; never together with {@code sparkHome}
 */
public record Settings(
    Optional<String> heap, Optional<Path> sparkHome, Optional<String> sparkVersion) {
  public static final Settings DEFAULTS =
      new Settings(Optional.empty(), Optional.empty(), Optional.empty());

  /** The word that undoes an earlier choice. */
  private static final String DEFAULT = "default";

  private static final Pattern HEAP = Pattern.compile("(?i)(\\d{1,7})([mg])b?");

  /** Spark refuses to start on a heap below 450 MB. */
  private static final long LEAST_HEAP_MEGABYTES = 512;

  public Settings withHeap(String size) {
    if (size.equals(DEFAULT)) {
      return new Settings(Optional.empty(), sparkHome, sparkVersion);
    }
    Matcher parts = HEAP.matcher(size);
    if (!parts.matches()) {
      throw new UserError("--heap takes a size such as 8g or 1500m, not '" + size + "'.");
    }
    if (megabytes(parts.group(1) + parts.group(2)) < LEAST_HEAP_MEGABYTES) {
      throw new UserError("--heap " + size + " is too small for Spark: give it 512m or more.");
    }
    return new Settings(Optional.of(parts.group(1) + parts.group(2)), sparkHome, sparkVersion);
  }

  private static long megabytes(String size) {
    long number = Long.parseLong(size.substring(0, size.length() - 1));
    return size.matches("(?i).*g") ? number * 1024 : number;
  }

  public Settings withSparkHome(String folder) throws IOException {
    if (folder.equals(DEFAULT)) {
      return new Settings(heap, Optional.empty(), Optional.empty());
    }
    Path home = Path.of(folder).toAbsolutePath().normalize();
    if (!holdsSpark(home)) {
      throw new UserError(
          "--spark-home needs a Spark 4 folder, but there is no spark-sql_2.13-4.*.jar in "
              + home.resolve("jars")
              + ".");
    }
    return new Settings(heap, Optional.of(home), Optional.empty());
  }

  public Settings withSparkVersion(String version) {
    if (version.equals(DEFAULT)) {
      return new Settings(heap, Optional.empty(), Optional.empty());
    }
    if (!version.matches("4\\.\\d+\\.\\d+(-[\\w.]+)?")) {
      throw new UserError(
          "--spark takes a whole version of Spark 4, such as 4.3.0, not '" + version + "'.");
    }
    return new Settings(heap, Optional.empty(), Optional.of(version));
  }

  /** The Spark that a kernel in this folder runs on. */
  public Path sparkFolder(Path kernel) {
    return sparkHome
        .or(() -> sparkVersion.map(new FetchedSparks(kernel)::home))
        .orElse(kernel.resolve("spark"));
  }

  public static boolean holdsSpark(Path home) throws IOException {
    return versionIn(home).isPresent();
  }

  /** The version of the Spark 4 in a folder. */
  static Optional<SparkVersion> versionIn(Path home) throws IOException {
    if (!Files.isDirectory(home.resolve("jars"))) {
      return Optional.empty();
    }
    try (DirectoryStream<Path> jars =
        Files.newDirectoryStream(home.resolve("jars"), "spark-sql_2.13-4.*.jar")) {
      return StreamSupport.stream(jars.spliterator(), false)
          .map(jar -> jar.getFileName().toString().replaceAll("^spark-sql_2.13-|\\.jar$", ""))
          .map(SparkVersion::new)
          .findFirst();
    }
  }

  /** Whether the kernel can spare DuckDB its share, and still have a heap that Spark starts in. */
  private boolean hasRoomForDuckDb() {
    return heap.map(size -> megabytes(size) * NativeSettings.HEAP_SHARE >= LEAST_HEAP_MEGABYTES)
        .orElse(true);
  }

  /** The command, up to the main class, that runs a distribution's jars on this JDK. */
  List<String> javaCommand(Distribution distribution) throws IOException {
    Path spark = sparkFolder(distribution.folder());
    List<String> command = new ArrayList<>();
    command.add(Platform.java().toString());
    command.addAll(
        JvmOptions.kernel(
            heap.map(Settings::megabytes),
            hasRoomForDuckDb(),
            distribution.folder().resolve("lib").resolve("compiler-commands.txt")));
    if (Platform.WINDOWS && Platform.folderIn("HADOOP_HOME").isEmpty()) {
      command.add(JvmOptions.withoutWinutils());
    }
    command.add("-D" + Jars.SPARK_HOME + "=" + spark);
    command.add("-cp");
    command.add(
        jarsIn(distribution.folder().resolve("lib"))
            + File.pathSeparator
            + jarsIn(spark.resolve("jars")));
    return command;
  }

  private static String jarsIn(Path folder) {
    return folder + File.separator + "*";
  }
}
