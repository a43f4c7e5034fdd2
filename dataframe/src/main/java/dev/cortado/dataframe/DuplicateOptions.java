package dev.cortado.dataframe;

import dev.cortado.dataframe.internal.ops.Choice;
import dev.cortado.dataframe.internal.ops.Counts;
import java.util.List;

/** The keyword arguments of {@link DataFrame#dropDuplicates} and {@link DataFrame#duplicated}. */
public final class DuplicateOptions {
  List<String> subset = List.of();
  Counts.Keep keep = Counts.Keep.FIRST;

  DuplicateOptions() {}

  /** The columns to compare; by default, all. */
  public DuplicateOptions subset(String... columns) {
    subset = List.of(columns);
    return this;
  }

  /** Which of the equal rows is the original: "first" (the default), "last" or "none". */
  public DuplicateOptions keep(String which) {
    keep = Choice.of(Counts.Keep.class, which, "row to keep");
    return this;
  }

  /** False makes every one of the equal rows a duplicate. */
  public DuplicateOptions keep(boolean first) {
    return keep(first ? "first" : "none");
  }
}
