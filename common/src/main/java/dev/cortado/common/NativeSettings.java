package dev.cortado.common;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What Spark must start with, so that large queries can run on Apache DataFusion Comet. */
public final class NativeSettings {
  /** True or false. Unless it is set, native execution is for local mode. */
  public static final String ENABLED = "spark.cortado.native";

  public static final String EXTENSION = "dev.cortado.dataframe.internal.comet.NativeExtension";
  public static final String SHUFFLE_MANAGER = "spark.shuffle.manager";

  /** How much of a kernel's memory is its heap. The rest is for sorts, joins and aggregates. */
  public static final double HEAP_SHARE = 2.0 / 3;

  private static final String SPARK_LINE = "4.1";

  private NativeSettings() {}

  /** Why Comet cannot run on this machine, with this version of Spark. */
  public static Optional<String> obstacle(String sparkVersion) {
    if (!System.getProperty("os.name").equals("Linux")
        || !Set.of("amd64", "aarch64").contains(System.getProperty("os.arch"))) {
      return Optional.of("Comet is built for Linux on x86-64 and Arm");
    }
    return sparkVersion.startsWith(SPARK_LINE + ".")
        ? Optional.empty()
        : Optional.of("Comet is built for Spark " + SPARK_LINE);
  }

  /** All but {@link #EXTENSION}. Spark's operators and Comet's share the off-heap memory. */
  public static Map<String, String> of(long offHeapBytes, int cores) {
    Map<String, String> all = new HashMap<>();
    all.put(SHUFFLE_MANAGER, "org.apache.spark.sql.comet.execution.shuffle.CometShuffleManager");
    all.put("spark.memory.offHeap.enabled", "true");
    all.put("spark.memory.offHeap.size", Long.toString(offHeapBytes));
    // A hash join cannot spill, so even in one task its table must fit, at four times its rows.
    all.put("spark.comet.exec.forceShuffledHashJoin", "true");
    all.put(
        "spark.comet.exec.forceShuffledHashJoin.maxBuildSize",
        Long.toString(offHeapBytes / cores / 4));
    all.put("spark.comet.exec.strictFloatingPoint", "true");
    all.put("spark.comet.scan.icebergNative.enabled", "false");
    all.put("spark.comet.sparkToColumnar.enabled", "true");
    all.put("spark.comet.sparkToColumnar.supportedOperatorList", "BatchScan");
    all.put("spark.comet.memory.logInterval", "0");
    return all;
  }
}
