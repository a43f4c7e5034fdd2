package dev.cortado.kernel.spark.internals;

import java.io.IOException;
import java.util.Map;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.slf4j.LoggerFactory;

/** What Hadoop remembers for the life of a JVM, in which a notebook has many Sparks. */
public final class HadoopCaches {
  private HadoopCaches() {}

  /** Has Hadoop look again for file systems and for the classes that it once found missing. */
  public static void forgetClasses() {
    try {
      Map<?, ?> classes =
          (Map<?, ?>) FieldUtils.readStaticField(Configuration.class, "CACHE_CLASSES", true);
      synchronized (classes) {
        classes.clear();
      }
      FieldUtils.writeStaticField(FileSystem.class, "FILE_SYSTEMS_LOADED", false, true);
    } catch (IllegalAccessException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }

  /** An open file system keeps the endpoint and the keys that it was opened with. */
  static void closeFileSystems() {
    try {
      FileSystem.closeAll();
    } catch (IOException e) {
      // It has left the cache all the same.
      LoggerFactory.getLogger(HadoopCaches.class).warn("A file system did not close", e);
    }
  }
}
