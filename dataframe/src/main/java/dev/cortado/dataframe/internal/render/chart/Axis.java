package dev.cortado.dataframe.internal.render.chart;

import dev.cortado.dataframe.internal.base.FrameException;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/**
 * One side of a figure.
 *
 * @param keys on a {@link Scale#CATEGORY} axis, the values as text
 * @param categories the same, as they are written on the axis
 * @param shared whether other panels have this axis too, so that it must cover all of the span
 */
record Axis(
    String label,
    Scale scale,
    List<String> keys,
    List<String> categories,
    Span span,
    boolean shared,
    @Nullable AxisFormat format) {
  static Axis of(String label, Scale scale) {
    return new Axis(label, scale, List.of(), List.of(), Span.EMPTY, false, null);
  }

  static Axis of(String label, List<String> keys) {
    return new Axis(label, Scale.CATEGORY, keys, LabelText.fit(keys), Span.EMPTY, false, null);
  }

  /** The axis as the user wants it, for marks that lie on this span. */
  Axis styled(ChartStyle.AxisStyle style, Span marks) {
    if (style.log() && (scale == Scale.CATEGORY || scale.isTime())) {
      throw new FrameException(
          "Only an axis of numbers can be logarithmic, and \"%s\" has %s."
              .formatted(label, scale.isTime() ? "dates" : "categories"));
    }
    AxisFormat chosen = style.format() == null ? null : AxisFormat.of(style.format(), this);
    return new Axis(
        style.label() == null ? label : style.label(),
        style.log() ? Scale.LOG : scale,
        keys,
        labels(keys, chosen),
        marks,
        shared,
        chosen);
  }

  /**
   * An axis for the marks of both, in this one's format. New categories come last, unless they are
   * numbers or dates in order.
   */
  Axis union(Axis other, String newLabel) {
    if (scale.isTime() != other.scale.isTime()
        || (scale == Scale.CATEGORY) != (other.scale == Scale.CATEGORY)) {
      throw new FrameException(
          "\"%s\" and \"%s\" cannot share an axis: both must be numbers, both dates, or both text."
              .formatted(label, other.label));
    }
    List<String> both = Stream.concat(keys.stream(), other.keys.stream()).distinct().toList();
    List<String> all = ascending(keys).equals(keys) ? ascending(both) : both;
    Scale common = scale == other.scale ? scale : scale.isTime() ? Scale.TIME : Scale.NUMBER;
    return new Axis(
        newLabel, common, all, labels(all, format), span.union(other.span), shared, format);
  }

  Axis asShared() {
    return new Axis(label, scale, keys, categories, span, span.length() > 0, format);
  }

  TimeDetail timeDetail() {
    return TimeDetail.forSpan(scale, span.length());
  }

  /** Numbers or dates by their values; any other keys as they are. */
  private static List<String> ascending(List<String> keys) {
    if (keys.stream().allMatch(NumberUtils::isParsable)) {
      return keys.stream().sorted(Comparator.comparingDouble(Double::parseDouble)).toList();
    }
    return keys.stream().allMatch(key -> key.matches(AxisFormat.TIME))
        ? keys.stream().sorted().toList()
        : keys;
  }

  private static List<String> labels(List<String> keys, @Nullable AxisFormat format) {
    return LabelText.fit(format == null ? keys : keys.stream().map(format::ofKey).toList());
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
