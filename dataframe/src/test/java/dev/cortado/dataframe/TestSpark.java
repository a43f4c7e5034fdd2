package dev.cortado.dataframe;

import dev.cortado.dataframe.internal.base.FastPath;
import java.util.function.Supplier;
import org.apache.spark.sql.SparkSession;

/** The one local Spark that this module's tests share. */
public final class TestSpark {
  private TestSpark() {}

  public static SparkSession session() {
    return SparkSession.getDefaultSession()
        .filter(known -> !known.sparkContext().isStopped())
        .getOrElse(() -> builder().master("local[2]").getOrCreate());
  }

  /** The settings of that session, for a test that needs another master for a while. */
  public static SparkSession.Builder builder() {
    return SparkSession.builder()
        .config("spark.ui.enabled", false)
        .config("spark.sql.shuffle.partitions", 3)
        .config("spark.sql.artifact.isolation.enabled", false)
        .config("spark.sql.warehouse.dir", "target/warehouse")
        .config("spark.buffer.pageSize", "2m");
  }

  /** Builds and runs queries as if no data were small. */
  public static <T> T asLargeData(Supplier<T> work) {
    return with(FastPath.SMALL_DATA_BYTES, "1", work);
  }

  /** Builds and runs queries under a setting. */
  public static <T> T with(String setting, String value, Supplier<T> work) {
    session().conf().set(setting, value);
    try {
      return work.get();
    } finally {
      session().conf().unset(setting);
    }
  }
}
