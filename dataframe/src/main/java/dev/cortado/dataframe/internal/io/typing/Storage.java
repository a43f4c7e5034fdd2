package dev.cortado.dataframe.internal.io.typing;

import org.jspecify.annotations.Nullable;

/**
 * How a piece of a column was stored.
 *
 * @param reading the place of the plan's reading that was used, or {@link #TEXT}
 * @param holdsForBoth whether the other convention would have given the same values
 * @param naIsText whether NA was kept as text; null if that did not arise
 */
public record Storage(int reading, boolean holdsForBoth, @Nullable Boolean naIsText) {
  static final int TEXT = -1;

  /** Whether the piece can stay as it is. */
  public boolean suits(InferredType verdict, ColumnPlan plan) {
    if (reading == TEXT || verdict.reading() == TEXT) {
      return reading == verdict.reading() && (naIsText == null || naIsText == verdict.naIsText());
    }
    return reading == verdict.reading()
        || (holdsForBoth
            && verdict.reading() == reading + 1
            && plan.isSecondConvention(reading + 1));
  }
}
