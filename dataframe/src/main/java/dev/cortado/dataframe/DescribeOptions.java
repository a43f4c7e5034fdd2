package dev.cortado.dataframe;

import dev.cortado.dataframe.internal.model.LogicalFrame;
import dev.cortado.dataframe.internal.ops.Casts;
import dev.cortado.dataframe.internal.ops.Describe;
import dev.cortado.dataframe.internal.ops.Scalars;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The keyword arguments of {@code describe}. */
public final class DescribeOptions {
  private List<@Nullable Object> types = List.of();
  private double[] percentiles = Describe.quartiles();

  DescribeOptions() {}

  /** The columns to describe: "all", or those of these types, as for {@code selectDtypes}. */
  public DescribeOptions include(Object... kinds) {
    types = Scalars.flatten(kinds);
    return this;
  }

  /** The quantiles, from 0 to 1; by default, the quartiles. */
  public DescribeOptions percentiles(double... wanted) {
    percentiles = wanted.clone();
    return this;
  }

  LogicalFrame describe(LogicalFrame frame) {
    if (types.isEmpty()) {
      return Describe.of(frame, percentiles);
    }
    return Describe.ofAll(
        frame,
        types.equals(List.of("all")) ? frame.values() : Casts.ofFamilies(frame.values(), types),
        percentiles);
  }
}
