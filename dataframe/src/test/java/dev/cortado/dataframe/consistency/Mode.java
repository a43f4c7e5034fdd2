package dev.cortado.dataframe.consistency;

import dev.cortado.dataframe.TestSpark;
import dev.cortado.dataframe.internal.base.FastPath;
import java.util.function.Supplier;

/** The settings that choose how a query runs, and must never change what it gives. */
enum Mode {
  DEFAULT,
  NO_FAST_PATHS,
  AS_LARGE_DATA,
  NATIVE;

  <T> T run(Supplier<T> work) {
    return switch (this) {
      case DEFAULT -> TestSpark.with(FastPath.ALL, "true", work);
      case NO_FAST_PATHS -> TestSpark.with(FastPath.ALL, "false", work);
      case AS_LARGE_DATA -> TestSpark.asLargeData(work);
      case NATIVE -> TestSpark.natively(work);
    };
  }
}
