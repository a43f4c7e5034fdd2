package dev.cortado.dataframe.internal.render.chart;

import dev.cortado.dataframe.internal.base.FrameException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One side of a figure. Only a {@link Scale#CATEGORY} axis has categories. */
record Axis(String label, Scale scale, List<String> categories, TimeDetail timeDetail) {
  static Axis of(String label, Scale scale) {
    return new Axis(label, scale, List.of(), TimeDetail.DAY);
  }

  static Axis of(String label, List<String> categories) {
    return new Axis(label, Scale.CATEGORY, categories, TimeDetail.DAY);
  }

  /** The axis as the user wants it, for marks that span this far along it. */
  Axis styled(@Nullable String chosenLabel, boolean log, double span) {
    if (log && (scale == Scale.CATEGORY || scale.isTime())) {
      throw new FrameException(
          "Only an axis of numbers can be logarithmic, and \"%s\" has %s."
              .formatted(label, scale.isTime() ? "dates" : "categories"));
    }
    return new Axis(
        chosenLabel == null ? label : chosenLabel,
        log ? Scale.LOG : scale,
        categories,
        TimeDetail.forSpan(scale, span));
  }

  /** Whether the labels fit side by side in this many pixels. */
  boolean fitsFlat(int pixels) {
    int widest =
        categories.stream()
            .mapToInt(text -> text.codePoints().map(c -> c < 0x2E80 ? 7 : 12).sum())
            .max()
            .orElse(0);
    return (widest + 4) * categories.size() <= pixels;
  }
}
