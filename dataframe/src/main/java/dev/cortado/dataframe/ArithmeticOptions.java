package dev.cortado.dataframe;

import org.jspecify.annotations.Nullable;

/** The keyword arguments of {@code add}, {@code div} and their like. */
public final class ArithmeticOptions {
  @Nullable Integer axis;
  @Nullable Object fill;

  ArithmeticOptions() {}

  /** What a Series is paired with: 0 for the rows, 1 for the columns. */
  public ArithmeticOptions axis(int which) {
    axis = Operands.axis(which);
    return this;
  }

  /** Stands in for a value that just one side lacks. */
  public ArithmeticOptions fillValue(Object value) {
    fill = value;
    return this;
  }
}
