package dev.cortado.dataframe;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cortado.common.NativeSettings;
import dev.cortado.dataframe.internal.base.FastPath;
import dev.cortado.dataframe.internal.engine.NativeLog;
import java.util.function.Supplier;
import org.apache.spark.sql.RuntimeConfig;
import org.apache.spark.sql.SparkSession;
import scala.Option;

/** The one local Spark that this module's tests share. */
public final class TestSpark {
  private TestSpark() {}

  public static SparkSession session() {
    return SparkSession.getDefaultSession()
        .filter(known -> !known.sparkContext().isStopped())
        .getOrElse(
            () ->
                builder()
                    .config("spark.sql.extensions", NativeSettings.EXTENSION)
                    .master("local[2]")
                    .getOrCreate());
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

  /**
   * The same, and with DuckDB for every plan that it may take. Only a value may make it give a
   * query back.
   */
  public static <T> T natively(Supplier<T> work) {
    long failed = NativeLog.failed();
    T result = asLargeData(() -> with(FastPath.NATIVE_BYTES, "0", work));
    if (NativeLog.failed() > failed) {
      assertThat(NativeLog.lastFailure())
          .as("why DuckDB gave a query back")
          .containsPattern(
              "Spark has the last word|Out of Range Error|Conversion Error|UTF-?8|Java scalar function");
    }
    return result;
  }

  /** Builds and runs queries under a setting. */
  public static <T> T with(String setting, String value, Supplier<T> work) {
    RuntimeConfig settings = session().conf();
    Option<String> before = settings.getAll().get(setting);
    settings.set(setting, value);
    try {
      return work.get();
    } finally {
      if (before.isDefined()) {
        settings.set(setting, before.get());
      } else {
        settings.unset(setting);
      }
    }
  }
}
