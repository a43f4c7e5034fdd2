package dev.cortado.dataframe.internal.io;

import org.jspecify.annotations.Nullable;

/** How to write JSON. */
public final class JsonWriteOptions {
  @Nullable Boolean lines;

  public JsonWriteOptions() {}

  /** One record a line, or one array. The default is lines for .jsonl and .ndjson alone. */
  public JsonWriteOptions lines(boolean lines) {
    this.lines = lines;
    return this;
  }
}
