package dev.cortado.kernel.spark.internals;

import dev.cortado.kernel.spark.config.SparkSettings;
import org.apache.spark.SparkConf;
import org.jspecify.annotations.Nullable;

/**
 * Settings under which Spark's web servers listen on loopback. They take their address from the
 * variable SPARK_LOCAL_IP alone, which they ask their SparkConf for, and else listen everywhere.
 */
final class LoopbackConf extends SparkConf {
  private static final long serialVersionUID = 1L;

  LoopbackConf(SparkConf settings) {
    super(false);
    for (var setting : settings.getAll()) {
      set(setting._1(), setting._2(), true);
    }
  }

  @Override
  public @Nullable String getenv(String name) {
    return name.equals("SPARK_LOCAL_IP") ? SparkSettings.LOOPBACK : System.getenv(name);
  }

  @Override
  public SparkConf clone() {
    return new LoopbackConf(this);
  }

  /** Executors do not have this class. */
  private Object writeReplace() {
    return super.clone();
  }
}
