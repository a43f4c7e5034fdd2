package dev.cortado.install.setup;

import dev.cortado.install.JvmOptions;
import dev.cortado.kernel.Jars;
import dev.cortado.kernel.Platform;
import dev.cortado.kernel.UserError;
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

/** What the user chose at install. An upgrade keeps it. */
public record Settings(Optional<String> heap, Optional<Path> sparkHome) {
  public static final Settings DEFAULTS = new Settings(Optional.empty(), Optional.empty());

  /** The word that undoes an earlier choice. */
  private static final String DEFAULT = "default";

  private static final Pattern HEAP = Pattern.compile("(?i)(\\d{1,7})([mg])b?");

  /** Spark refuses to start on a heap below 450 MB. */
  private static final long LEAST_HEAP_MEGABYTES = 512;

  public Settings withHeap(String size) {
    if (size.equals(DEFAULT)) {
      return new Settings(Optional.empty(), sparkHome);
    }
    Matcher parts = HEAP.matcher(size);
    if (!parts.matches()) {
      throw new UserError("--heap takes a size such as 8g or 1500m, not '" + size + "'.");
    }
    long unit = parts.group(2).equalsIgnoreCase("g") ? 1024 : 1;
    if (Long.parseLong(parts.group(1)) * unit < LEAST_HEAP_MEGABYTES) {
      throw new UserError("--heap " + size + " is too small for Spark: give it 512m or more.");
    }
    return new Settings(Optional.of(parts.group(1) + parts.group(2)), sparkHome);
  }

  public Settings withSparkHome(String folder) throws IOException {
    if (folder.equals(DEFAULT)) {
      return new Settings(heap, Optional.empty());
    }
    Path home = Path.of(folder).toAbsolutePath().normalize();
    if (!holdsSpark(home)) {
      throw new UserError(
          "--spark-home needs a Spark 4 folder, but there is no spark-sql_2.13-4.*.jar in "
              + home.resolve("jars")
              + ".");
    }
    return new Settings(heap, Optional.of(home));
  }

  public static boolean holdsSpark(Path home) throws IOException {
    if (!Files.isDirectory(home.resolve("jars"))) {
      return false;
    }
    try (DirectoryStream<Path> jars =
        Files.newDirectoryStream(home.resolve("jars"), "spark-sql_2.13-4.*.jar")) {
      return jars.iterator().hasNext();
    }
  }

  /** The command, up to the main class, that runs a distribution's jars on this JDK. */
  List<String> javaCommand(Distribution distribution) {
    Path spark = sparkHome.orElse(distribution.folder().resolve("spark"));
    List<String> command = new ArrayList<>();
    command.add(Platform.java().toString());
    command.addAll(
        JvmOptions.kernel(
            heap, distribution.folder().resolve("lib").resolve("compiler-commands.txt")));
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
