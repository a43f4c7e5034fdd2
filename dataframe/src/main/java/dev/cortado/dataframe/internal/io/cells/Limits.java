package dev.cortado.dataframe.internal.io.cells;

import dev.cortado.dataframe.internal.io.files.Notices;

/** What no table may exceed. Past these a read stops at once, before memory runs out. */
public final class Limits {
  public static final int COLUMNS = 50_000;
  public static final int FIELD_BYTES = 64 << 20;

  private Limits() {}

  public static String tooManyColumns() {
    return "there are more than " + Notices.count(COLUMNS, "column") + ", which is the limit.";
  }
}
