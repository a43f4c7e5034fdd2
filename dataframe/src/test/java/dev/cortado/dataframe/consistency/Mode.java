package dev.cortado.dataframe.consistency;

import dev.cortado.dataframe.TestSpark;
import java.util.function.Supplier;
import org.apache.spark.sql.RuntimeConfig;

/** The settings that choose how a query runs, and must never change what it gives. */
enum Mode {
  DEFAULT("spark.cortado.fastPaths", "true"),
  NO_FAST_PATHS("spark.cortado.fastPaths", "false"),
  AS_LARGE_DATA("spark.cortado.smallData.maxBytes", "1");

  private final String key;
  private final String value;

  Mode(String key, String value) {
    this.key = key;
    this.value = value;
  }

  <T> T run(Supplier<T> work) {
    RuntimeConfig settings = TestSpark.session().conf();
    settings.set(key, value);
    try {
      return work.get();
    } finally {
      settings.unset(key);
    }
  }
}
