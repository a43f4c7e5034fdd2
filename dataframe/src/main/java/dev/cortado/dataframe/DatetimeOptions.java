package dev.cortado.dataframe;

import dev.cortado.dataframe.internal.model.Field;
import dev.cortado.dataframe.internal.model.LogicalFrame;
import dev.cortado.dataframe.internal.ops.Choice;
import dev.cortado.dataframe.internal.ops.TimeParsing;
import org.apache.spark.sql.Column;
import org.jspecify.annotations.Nullable;

/** The keyword arguments of {@link Series#toDatetime}. */
public final class DatetimeOptions {
  /** What becomes of a value that cannot be converted. */
  enum Errors {
    RAISE,
    COERCE;

    static boolean coerces(String word) {
      return Choice.of(Errors.class, word, "way to handle errors") == COERCE;
    }
  }

  private @Nullable String format;
  private @Nullable String unit;
  private boolean dayFirst;
  private boolean coerce;

  DatetimeOptions() {}

  /** Python's format, such as {@code %d/%m/%Y}, or Java's, such as {@code dd/MM/yyyy}. */
  public DatetimeOptions format(String pattern) {
    format = pattern;
    return this;
  }

  /** What numbers count since 1970: "D", "s", "ms", "us" or "ns". */
  public DatetimeOptions unit(String name) {
    unit = name;
    return this;
  }

  /** Reads 01/02/2024 as the first of February. */
  public DatetimeOptions dayFirst(boolean wanted) {
    dayFirst = wanted;
    return this;
  }

  /** "coerce" makes a value that is not a time missing; "raise", the default, fails. */
  public DatetimeOptions errors(String handling) {
    coerce = Errors.coerces(handling);
    return this;
  }

  Column convert(LogicalFrame frame, Field field) {
    return unit != null
        ? TimeParsing.sinceEpoch(field, unit)
        : TimeParsing.parse(frame, field, format, dayFirst, coerce);
  }
}
