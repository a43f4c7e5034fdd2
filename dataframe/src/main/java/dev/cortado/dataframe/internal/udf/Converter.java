package dev.cortado.dataframe.internal.udf;

import org.jspecify.annotations.Nullable;

/** Converts the values of one column. It is chosen once, so that each value costs little. */
@FunctionalInterface
interface Converter {
  @Nullable Object convert(@Nullable Object value);

  /** The conversion of a value that is there. */
  @FunctionalInterface
  interface OfPresent {
    @Nullable Object convert(Object value);
  }

  static Converter keepingNull(OfPresent present) {
    return value -> value == null ? null : present.convert(value);
  }
}
