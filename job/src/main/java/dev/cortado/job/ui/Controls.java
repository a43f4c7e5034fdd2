package dev.cortado.job.ui;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.cortado.dataframe.internal.base.FrameException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.BooleanUtils;
import org.apache.commons.lang3.StringUtils;

/** The kinds of widget. A slider or a text reports when the user lets go, and not on the way. */
final class Controls {
  /** A browser's list crawls not far above this. */
  private static final int MOST_OPTIONS = 10_000;

  private Controls() {}

  static <T> Control<T> dropdown(List<T> options) {
    List<String> labels = labels(options);
    return new Control<>(
        "Dropdown",
        Map.of("_options_labels", labels),
        "index",
        "one of " + listed(labels),
        value -> indexOf(options, value),
        index -> options.get(index.getAsInt()),
        text -> options.get(indexOf(labels, text)));
  }

  static <T> Control<List<T>> select(List<T> options) {
    List<String> labels = labels(options);
    return new Control<>(
        "SelectMultiple",
        Map.of("_options_labels", labels, "rows", Math.min(6, options.size())),
        "index",
        "some of " + listed(labels) + ", with commas between them",
        values -> values.stream().map(value -> indexOf(options, value)).toList(),
        indexes ->
            indexes.getAsJsonArray().asList().stream().map(i -> options.get(i.getAsInt())).toList(),
        text ->
            (labels.contains(text) ? Stream.of(text) : Stream.of(StringUtils.split(text, ',')))
                .map(label -> options.get(indexOf(labels, label.strip())))
                .toList());
  }

  static Control<Integer> slider(int least, int most, int step) {
    return new Control<>(
        "IntSlider",
        Map.of("min", least, "max", most, "step", step, "continuous_update", false),
        "value",
        "a whole number from " + least + " to " + most,
        value -> within(value, least, most),
        JsonElement::getAsInt,
        Integer::valueOf);
  }

  static Control<Double> slider(double least, double most, double step) {
    int places = Math.max(0, BigDecimal.valueOf(step).stripTrailingZeros().scale());
    return new Control<>(
        "FloatSlider",
        Map.of(
            "min", least,
            "max", most,
            "step", step,
            "readout_format", "." + places + "f",
            "continuous_update", false),
        "value",
        "a number from " + least + " to " + most,
        value -> within(value, least, most),
        JsonElement::getAsDouble,
        Double::valueOf);
  }

  static Control<String> text() {
    return new Control<>(
        "Text",
        Map.of("continuous_update", false),
        "value",
        "text",
        String::toString,
        JsonElement::getAsString,
        text -> text);
  }

  static Control<Boolean> checkbox() {
    return new Control<>(
        "Checkbox",
        Map.of("indent", false),
        "value",
        "true or false",
        Boolean::booleanValue,
        JsonElement::getAsBoolean,
        text -> BooleanUtils.toBooleanObject(text).booleanValue());
  }

  /** Months travel as JavaScript counts them, from 0. */
  static Control<LocalDate> date() {
    return new Control<>(
        "DatePicker",
        Map.of(),
        "value",
        "a date, such as 2024-01-31",
        day ->
            Map.of(
                "year",
                day.getYear(),
                "month",
                day.getMonthValue() - 1,
                "date",
                day.getDayOfMonth()),
        state -> {
          JsonObject day = state.getAsJsonObject();
          return LocalDate.of(
              day.get("year").getAsInt(),
              day.get("month").getAsInt() + 1,
              day.get("date").getAsInt());
        },
        LocalDate::parse);
  }

  private static List<String> labels(List<?> options) {
    if (options.isEmpty() || options.size() > MOST_OPTIONS) {
      throw new FrameException(
          "A widget offers 1 to 10,000 options, and this list has " + options.size() + ".");
    }
    return options.stream().map(String::valueOf).toList();
  }

  private static String listed(List<String> labels) {
    return StringUtils.abbreviate(String.join(", ", labels), 200);
  }

  private static int indexOf(List<?> options, Object value) {
    // Options of a column are Longs where a cell writes an int.
    int index =
        options.contains(value)
            ? options.indexOf(value)
            : options.stream().map(String::valueOf).toList().indexOf(String.valueOf(value));
    if (index < 0) {
      throw new IllegalArgumentException("not among the options");
    }
    return index;
  }

  private static Number within(Number value, double least, double most) {
    if (!(value.doubleValue() >= least && value.doubleValue() <= most)) {
      throw new IllegalArgumentException("out of range");
    }
    return value;
  }
}
