package dev.cortado.dataframe;

import static org.apache.spark.sql.functions.concat;
import static org.apache.spark.sql.functions.length;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.when;
import static org.apache.spark.sql.types.DataTypes.LongType;

import dev.cortado.dataframe.internal.base.Types;
import dev.cortado.dataframe.internal.ops.Texts;
import java.util.regex.Pattern;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.ArrayType;

/**
 * The calls of {@link Series#str()}. A missing value stays missing, and fails every test. Patterns
 * are Java's regular expressions. None runs a job.
 */
public final class TextCalls {
  private final Series series;

  TextCalls(Series series) {
    this.series = series;
    if (!holdsLists()) {
      text();
    }
  }

  /** Whether the pattern is found anywhere. */
  public Series contains(String pattern) {
    return contains(pattern, true);
  }

  /** Whether the pattern is found anywhere, minding case or not. */
  public Series contains(String pattern, boolean caseSensitive) {
    return test(text().rlike((caseSensitive ? "" : "(?iu)") + Texts.regex(pattern)));
  }

  /** Whether the pattern is found at the start. */
  public Series match(String pattern) {
    return test(text().rlike("\\A(?:" + Texts.regex(pattern) + ")"));
  }

  /** Whether the pattern matches the whole text. */
  public Series fullmatch(String pattern) {
    return test(text().rlike("\\A(?:" + Texts.regex(pattern) + ")\\z"));
  }

  /** Whether the text begins with exactly this. */
  public Series startsWith(String prefix) {
    return test(text().startsWith(prefix));
  }

  /** Whether the text ends with exactly this. */
  public Series endsWith(String suffix) {
    return test(text().endsWith(suffix));
  }

  /** In lower case. */
  public Series lower() {
    return series.with(functions.lower(text()));
  }

  /** In upper case. */
  public Series upper() {
    return series.with(functions.upper(text()));
  }

  /** With each run of letters capitalised: o'neil-smith becomes O'Neil-Smith. */
  public Series title() {
    return series.with(Texts.title(text()));
  }

  /** With the first character in upper case and the rest in lower. */
  public Series capitalize() {
    return slice(0, 1).str().upper().add(slice(1).str().lower());
  }

  /** Without white space of any kind at either end. */
  public Series strip() {
    return strip(Texts.WHITE_SPACE);
  }

  /** Without any of these characters at either end. */
  public Series strip(String characters) {
    return series.with(functions.trim(text(), characters));
  }

  /** Without white space at the start. */
  public Series lstrip() {
    return lstrip(Texts.WHITE_SPACE);
  }

  /** Without any of these characters at the start. */
  public Series lstrip(String characters) {
    return series.with(functions.ltrim(text(), characters));
  }

  /** Without white space at the end. */
  public Series rstrip() {
    return rstrip(Texts.WHITE_SPACE);
  }

  /** Without any of these characters at the end. */
  public Series rstrip(String characters) {
    return series.with(functions.rtrim(text(), characters));
  }

  /** With zeros in front, after any sign, up to this width. */
  public Series zfill(int width) {
    Column zeros = functions.repeat(lit("0"), lit(width).minus(length(text())));
    return series.with(
        when(
                text().rlike("^[+-]"),
                concat(Texts.slice(text(), 0, 1), zeros, Texts.slice(text(), 1, Integer.MAX_VALUE)))
            .otherwise(concat(zeros, text())));
  }

  /** The number of characters, or of items in a list. */
  public Series len() {
    Column values = series.field.expr().column();
    return series.with(
        (holdsLists() ? functions.array_size(values) : length(values)).cast(LongType));
  }

  /** How often the pattern is found. */
  public Series count(String pattern) {
    return series.with(functions.regexp_count(text(), lit(Texts.regex(pattern))).cast(LongType));
  }

  /** The characters from a position on; a negative one counts from the end. */
  public Series slice(int start) {
    return slice(start, Integer.MAX_VALUE);
  }

  /** The characters from one position, counted from 0, up to but without another. */
  public Series slice(int start, int stop) {
    return series.with(Texts.slice(text(), start, stop));
  }

  /** The item of a list, or the character, at a position; missing if there is none. */
  public Series get(int position) {
    if (holdsLists()) {
      Column list = series.field.expr().column();
      return series.with(
          functions.try_element_at(list, lit(position < 0 ? position : position + 1)));
    }
    Column character =
        Texts.slice(text(), position, position == -1 ? Integer.MAX_VALUE : position + 1);
    return series.with(when(length(character).gt(0), character));
  }

  /** A list of the words, split at white space. */
  public Series split() {
    return series.with(functions.regexp_extract_all(text(), lit("(?U)\\S+"), lit(0)));
  }

  /** A list of the parts. A separator of one character is literal; a longer one is a pattern. */
  public Series split(String separator) {
    return split(separator, -1);
  }

  /** Like {@link #split(String)}, splitting at most {@code n} times if that is above 0. */
  public Series split(String separator, int n) {
    boolean literal = separator.codePointCount(0, separator.length()) == 1;
    String pattern = literal ? Pattern.quote(separator) : Texts.regex(separator);
    return series.with(functions.split(text(), pattern, n > 0 ? n + 1 : -1));
  }

  /** The items of each list, joined. */
  public Series join(String separator) {
    Column list = series.field.require(ArrayType.class::isInstance, "join", "lists").column();
    return series.with(functions.array_join(list, separator));
  }

  /** With each occurrence of exactly this text replaced. */
  public Series replace(String old, String replacement) {
    return replace(old, replacement, false);
  }

  /** If {@code regex}, with each match replaced; {@code \1} in the replacement is group 1. */
  public Series replace(String old, String replacement, boolean regex) {
    return series.with(
        regex
            ? functions.regexp_replace(text(), Texts.regex(old), Texts.replacement(replacement))
            : functions.replace(text(), lit(old), lit(replacement)));
  }

  /** The first group of the first match; missing if there is none. */
  public Series extract(String pattern) {
    return extract(pattern, 1);
  }

  /** A group, counted from 1, of the first match; missing if there is none. */
  public Series extract(String pattern, int group) {
    return series.with(Texts.extract(text(), pattern, group));
  }

  private boolean holdsLists() {
    return series.field.type() instanceof ArrayType;
  }

  private Column text() {
    return series.field.require(Types::isText, "str()", "text").column();
  }

  private Series test(Column test) {
    return series.with(text().isNotNull().and(test));
  }

  @Override
  public String toString() {
    return "The text of \"%s\". Go on with contains, lower, split, extract..."
        .formatted(series.name());
  }
}
