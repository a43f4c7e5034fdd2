package dev.cortado.kernel.spark.config;

import dev.cortado.common.NativeSettings;
import dev.cortado.kernel.Jars;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.network.util.JavaUtils;

/** Whether a Spark with these settings starts ready for native execution, and with what. */
public record NativeSetup(SparkSettings settings) {
  /** The property by which an install says that it has left room beside the heap. */
  public static final String BUDGETED = "cortado.offHeap";

  /** Why it does not. */
  public Optional<String> obstacle() {
    Map<String, String> chosen = settings.chosen();
    String wanted = chosen.getOrDefault(NativeSettings.ENABLED, "").strip();
    if (wanted.equalsIgnoreCase("false")) {
      return Optional.of(NativeSettings.ENABLED + " is false");
    }
    if (wanted.isEmpty() && !settings.master().isLocal()) {
      return Optional.of("on a cluster, Comet needs " + NativeSettings.ENABLED + "=true");
    }
    if (chosen.containsKey(NativeSettings.SHUFFLE_MANAGER)) {
      return Optional.of(NativeSettings.SHUFFLE_MANAGER + " is set");
    }
    return NativeSettings.obstacle(SparkVersion.running().name())
        .or(
            () ->
                Boolean.getBoolean(BUDGETED)
                    ? Optional.empty()
                    : Optional.of("Comet needs a kernel with --heap 768m or more"));
  }

  /** Adds to all that Spark starts with, and leaves what the user has set. */
  void addTo(Map<String, String> all) {
    if (obstacle().isEmpty()) {
      NativeSettings.of(offHeapBytes(), Runtime.getRuntime().availableProcessors())
          .forEach(all::putIfAbsent);
      all.merge(
          SparkSettings.EXTENSIONS,
          NativeSettings.EXTENSION,
          (theirs, ours) -> theirs.isBlank() ? ours : theirs + "," + ours);
      if (!settings.master().isLocal()) {
        // Comet uses classes of Spark's that are not public, so a jar that is sent will not do.
        Jars.all().stream()
            .filter(jar -> jar.getFileName().toString().startsWith("comet-spark"))
            .forEach(jar -> all.putIfAbsent("spark.executor.extraClassPath", jar.toString()));
      }
    }
  }

  /** For each executor. On a cluster that is asked for besides the executor's heap. */
  private long offHeapBytes() {
    long heap =
        settings.master().isLocal()
            ? Runtime.getRuntime().maxMemory()
            : JavaUtils.byteStringAsMb(
                    settings.chosen().getOrDefault("spark.executor.memory", "1g"))
                << 20;
    return (long) (heap / NativeSettings.HEAP_SHARE) - heap;
  }
}
