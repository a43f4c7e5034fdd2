package dev.cortado.dataframe;

import dev.cortado.dataframe.internal.model.Field;
import dev.cortado.dataframe.internal.model.LogicalFrame;
import dev.cortado.dataframe.internal.ops.Counts;
import java.util.List;

/** The keyword arguments of {@code valueCounts}. */
public final class CountOptions {
  private boolean normalize;
  private boolean dropna = true;
  private boolean sort = true;
  private boolean ascending;

  CountOptions() {}

  /** Gives shares, in a column {@code proportion}, and not counts. */
  public CountOptions normalize(boolean wanted) {
    normalize = wanted;
    return this;
  }

  /** Whether missing values are left out, as they are by default. */
  public CountOptions dropna(boolean wanted) {
    dropna = wanted;
    return this;
  }

  /** Whether to sort by count, as by default, or keep the values as first seen. */
  public CountOptions sort(boolean wanted) {
    sort = wanted;
    return this;
  }

  /** Puts the rarest value first. */
  public CountOptions ascending(boolean wanted) {
    ascending = wanted;
    return this;
  }

  /** Counts {@code fields}, of which the first {@code groupKeys} make the groups. */
  DataFrame count(LogicalFrame frame, List<Field> fields, int groupKeys) {
    LogicalFrame counts = Counts.of(frame, fields, dropna);
    LogicalFrame sorted = sort ? Counts.sorted(counts, groupKeys, ascending) : counts;
    return new DataFrame(
        (normalize ? Counts.proportions(sorted, groupKeys) : sorted).labelled(fields.size()));
  }
}
