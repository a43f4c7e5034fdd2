package dev.cortado.dataframe;

import dev.cortado.dataframe.internal.base.FrameException;
import dev.cortado.dataframe.internal.io.typing.ColumnRules;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/**
 * The options that reading CSV, Excel and JSON have in common.
 *
 * @param <T> the options class itself, so that calls chain
 */
public abstract sealed class ColumnOptions<T extends ColumnOptions<T>>
    permits TableOptions, JsonOptions {
  private final Map<String, String> types = new LinkedHashMap<>();
  private final Map<String, String> dateFormats = new LinkedHashMap<>();
  private final List<String> missingWords = new ArrayList<>();
  private List<String> wanted = List.of();
  private boolean usualMissingWords = true;
  private @Nullable String decimal;
  private @Nullable String thousands;
  private long mostRows = Long.MAX_VALUE;

  ColumnOptions() {}

  /** Reads only the first rows. */
  public T nrows(long rows) {
    requireCount("nrows", rows);
    mostRows = rows;
    return self();
  }

  /** Reads only these columns. They keep the file's order. */
  public T useCols(String... columns) {
    wanted = List.of(columns);
    return self();
  }

  /** More words that stand for a missing value, such as {@code "-"} or {@code "-999"}. */
  public T naValues(String... words) {
    missingWords.addAll(List.of(words));
    return self();
  }

  /** With false, {@code NA}, {@code null} and the like are ordinary text. */
  public T keepDefaultNa(boolean keep) {
    usualMissingWords = keep;
    return self();
  }

  /**
   * Fixes a column's type: {@code string}, {@code long}, {@code double}, {@code boolean}, {@code
   * date}, {@code timestamp} or {@code decimal(12,2)}. A value that does not fit is an error.
   */
  public T dtype(String column, String type) {
    types.put(column, type);
    return self();
  }

  /** As {@link #dtype(String, String)}, with one of {@code DataTypes}. */
  public T dtype(String column, DataType type) {
    return dtype(column, type.simpleString());
  }

  /** Reads a column as dates or times: {@code "dd/MM/yyyy"}, or Python's {@code "%d/%m/%Y"}. */
  public T dateFormat(String column, String pattern) {
    dateFormats.put(column, pattern);
    return self();
  }

  /** The decimal mark: {@code "."} or {@code ","}. */
  public T decimal(String mark) {
    if (!mark.equals(".") && !mark.equals(",")) {
      throw new FrameException("decimal takes \".\" or \",\", not \"" + mark + "\".");
    }
    decimal = mark;
    return self();
  }

  /** As {@link #decimal(String)}. */
  public T decimal(char mark) {
    return decimal(String.valueOf(mark));
  }

  /** The mark between groups of digits, such as {@code "."} or {@code " "}; {@code ""} for none. */
  public T thousands(String mark) {
    thousands = mark;
    return self();
  }

  /** As {@link #thousands(String)}. */
  public T thousands(char mark) {
    return thousands(String.valueOf(mark));
  }

  abstract T self();

  ColumnRules columnRules() {
    if (decimal != null && decimal.equals(thousands)) {
      throw new FrameException("decimal and thousands are both \"" + decimal + "\". Change one.");
    }
    return new ColumnRules(
        wanted, missingWords, usualMissingWords, types, dateFormats, decimal, thousands, mostRows);
  }

  static void requireCount(String option, long count) {
    if (count < 0) {
      throw new FrameException(option + " takes 0 or more, not " + count + ".");
    }
  }

  static Charset charset(String name) {
    try {
      // Python's spellings, which pandas users bring along. A byte-order mark is always skipped.
      return Charset.forName(
          name.replaceAll("(?i)[-_]sig$", "").replaceAll("(?i)latin[-_]", "latin"));
    } catch (IllegalArgumentException e) {
      throw new FrameException(
          "There is no encoding \""
              + name
              + "\". Common ones are UTF-8, windows-1252, latin1 and UTF-16.",
          e);
    }
  }
}
