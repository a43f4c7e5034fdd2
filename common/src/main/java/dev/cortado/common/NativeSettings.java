package dev.cortado.common;

import java.util.regex.Pattern;

/** What the kernel and the library must agree on, so that DuckDB can run large queries. */
public final class NativeSettings {
  /** True or false. */
  public static final String ENABLED = "spark.cortado.native";

  public static final String EXTENSION = "dev.cortado.dataframe.internal.engine.NativeExtension";

  /** How much of a kernel's memory is its heap. The rest is DuckDB's. */
  public static final double HEAP_SHARE = 2.0 / 3;

  /** The plug-ins that run Spark's plans in their own way. */
  private static final Pattern ACCELERATOR =
      Pattern.compile(
          "org\\.apache\\.(comet|spark\\.Comet|gluten)|com\\.nvidia\\.spark|AuronSparkSessionExtension");

  private NativeSettings() {}

  /** The bytes that DuckDB may hold, beside this JVM's heap. */
  public static long memory() {
    long heap = Runtime.getRuntime().maxMemory();
    return (long) (heap / HEAP_SHARE) - heap;
  }

  /** Whether a list of plug-ins or extensions holds an accelerator that is not ours. */
  public static boolean namesAccelerator(String classes) {
    return ACCELERATOR.matcher(classes).find();
  }
}
