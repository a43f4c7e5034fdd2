package dev.cortado.dataframe;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The keyword argument {@code axis}. */
public final class AxisOptions {
  @Nullable Integer axis;

  AxisOptions() {}

  /** 0 works down each column, and 1 along each row. */
  public AxisOptions axis(int which) {
    axis = Operands.axis(which);
    return this;
  }

  boolean alongRows() {
    return Objects.equals(axis, 1);
  }
}
