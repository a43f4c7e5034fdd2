package dev.cortado.kernel.spark.config;

import java.util.List;
import java.util.Optional;
import org.apache.spark.SparkBuildInfo;

/** A release of Spark, such as 4.1.4. */
public record SparkVersion(String name) {
  private static final List<String> TESTED = List.of("4.1", "4.3");

  /** The one on this JVM's class path. */
  public static SparkVersion running() {
    return new SparkVersion(SparkBuildInfo.spark_version());
  }

  /** Without its last number, such as 4.1. Libraries are built for one of these. */
  public String line() {
    return name.replaceFirst("^(\\d+\\.\\d+).*", "$1");
  }

  public Optional<String> warning() {
    return TESTED.contains(line())
        ? Optional.empty()
        : Optional.of(
            "Cortado is tested on Spark %s, and not on %s."
                .formatted(String.join(" and ", TESTED), name));
  }
}
