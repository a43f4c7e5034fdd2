package dev.cortado.kernel.spark;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.spi.ToolProvider;
import org.apache.spark.SparkContext;
import org.jspecify.annotations.Nullable;

/** The jars that executors need besides Spark's, sent anew to each Spark. Safe for any thread. */
final class ExecutorJars {
  private final Path scratch;
  private final Set<Path> libraries = new LinkedHashSet<>();
  private @Nullable SparkContext context;
  private int sent;

  ExecutorJars(Path scratch) {
    this.scratch = scratch;
  }

  synchronized void add(Path library) {
    if (libraries.add(library)) {
      send(library);
    }
  }

  synchronized void sendAllTo(SparkContext started) {
    context = started;
    libraries.forEach(this::send);
  }

  private void send(Path library) {
    // Local tasks see the cells' own class loader.
    if (context == null || context.isLocal() || context.isStopped() || !Files.exists(library)) {
      return;
    }
    // Spark knows a jar by its file name, and passes over a second one of the same name.
    String name = ++sent + "-" + library.getFileName().toString().replaceAll("[^\\w.-]", "_");
    try {
      Path folder = Files.createDirectories(scratch.resolve("jars"));
      Path jar =
          Files.isDirectory(library)
              ? pack(library, folder.resolve(name + ".jar"))
              : Files.copy(library, folder.resolve(name));
      context.addJar(jar.toUri().toString());
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot send " + library + " to the executors", e);
    }
  }

  private static Path pack(Path classes, Path jar) throws IOException {
    String[] arguments = {"-c0Mf", jar.toString(), "-C", classes.toString(), "."};
    if (ToolProvider.findFirst("jar").orElseThrow().run(System.out, System.err, arguments) != 0) {
      throw new IOException("The jar tool failed.");
    }
    return jar;
  }
}
