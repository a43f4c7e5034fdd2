package dev.cortado.kernel.spark.internals;

import java.nio.file.Path;
import org.apache.spark.SparkContext;
import scala.jdk.javaapi.CollectionConverters;

/** The archives that executors unpack into their working directory. */
public final class Archives {
  private Archives() {}

  /**
   * Has a directory hold this archive from the next task on. Spark has no call to withdraw the
   * earlier one, which a new executor might otherwise unpack last.
   */
  public static void replace(SparkContext context, String directory, Path archive) {
    for (var added : CollectionConverters.asJava(context.addedArchives()).values()) {
      CollectionConverters.asJava(added).keySet().removeIf(uri -> uri.endsWith("#" + directory));
    }
    context.addArchive(archive.toUri() + "#" + directory);
  }
}
