package dev.cortado.dataframe;

import static org.apache.spark.sql.functions.concat;
import static org.apache.spark.sql.functions.length;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.when;
import static org.apache.spark.sql.types.DataTypes.LongType;

import dev.cortado.dataframe.internal.base.FrameException;
import dev.cortado.dataframe.internal.base.Types;
import dev.cortado.dataframe.internal.model.Field;
import dev.cortado.dataframe.internal.ops.Choice;
import dev.cortado.dataframe.internal.ops.Dummies;
import dev.cortado.dataframe.internal.ops.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.ArrayType;

/**
 * The calls of {@link Series#str()}. A missing value stays missing, and fails every test. Patterns
 * are Java's regular expressions. A call that returns a Series runs no job.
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

  /** A column for each group of the first match, under its name or else its number from 0. */
  public DataFrame extractGroups(String pattern) {
    List<Field> groups = new ArrayList<>();
    Texts.groupNames(pattern)
        .forEach(name -> groups.add(extract(pattern, groups.size() + 1).field.named(name)));
    return groups.isEmpty() ? extract(pattern).toFrame() : table(groups);
  }

  /** The one group of the first match; missing if there is none. */
  public Series extract(String pattern) {
    int groups = Texts.groupNames(pattern).size();
    if (groups > 1) {
      throw new FrameException(
          "\"%s\" has %d groups. Use extractGroups(pattern) for a column for each, or extract(pattern, 1) for the first."
              .formatted(pattern, groups));
    }
    return extract(pattern, 1);
  }

  /** A group, counted from 1, of the first match; missing if there is none. */
  public Series extract(String pattern, int group) {
    return series.with(Texts.extract(text(), pattern, group));
  }

  /** The same as {@link #startsWith}. */
  public Series startswith(String prefix) {
    return startsWith(prefix);
  }

  /** The same as {@link #endsWith}. */
  public Series endswith(String suffix) {
    return endsWith(suffix);
  }

  /** Whether there are characters, and all are letters or numerals. */
  public Series isalnum() {
    return fullmatch("[\\p{L}\\p{N}]+");
  }

  /** Whether there are characters, and all are letters. */
  public Series isalpha() {
    return fullmatch("\\p{L}+");
  }

  /** Whether there are characters, and all are decimal digits. */
  public Series isdecimal() {
    return fullmatch("\\p{Nd}+");
  }

  /** Whether there are characters, and all are digits, raised and circled ones included. */
  public Series isdigit() {
    return fullmatch("[\\p{Nd}²³¹⁰⁴-⁹₀-₉①-⑨]+");
  }

  /** Whether there are characters, and all are numerals, such as 7 or ½. */
  public Series isnumeric() {
    return fullmatch("\\p{N}+");
  }

  /** Whether there are characters, and all are white space. */
  public Series isspace() {
    return fullmatch("[\\s\\x1c-\\x1f]+");
  }

  /** Whether there are letters with a case, and all are in lower case. */
  public Series islower() {
    return contains("\\p{Ll}").and(contains("[\\p{Lu}\\p{Lt}]").not());
  }

  /** Whether there are letters with a case, and all are in upper case. */
  public Series isupper() {
    return contains("\\p{Lu}").and(contains("[\\p{Ll}\\p{Lt}]").not());
  }

  /** The position, from 0, at which exactly this text first comes; -1 if it does not. */
  public Series find(String part) {
    return series.with(functions.instr(text(), part).minus(1).cast(LongType));
  }

  /** A list of all matches or, if the pattern has a group, of what that holds in each. */
  public Series findall(String pattern) {
    int groups = Texts.groupNames(pattern).size();
    if (groups > 1) {
      throw new FrameException(
          "findall takes one group at most, but \"%s\" has %d. Write the others as (?:...)."
              .formatted(pattern, groups));
    }
    return series.with(
        functions.regexp_extract_all(text(), lit(Texts.regex(pattern)), lit(groups)));
  }

  /** With spaces in front, up to this width. */
  public Series pad(int width) {
    return pad(width, "left");
  }

  /** With spaces on the "left", the "right" or "both" sides, up to this width. */
  public Series pad(int width, String side) {
    return pad(width, side, " ");
  }

  /** With a character on the "left", the "right" or "both" sides, up to this width. */
  public Series pad(int width, String side, String fillchar) {
    return series.with(
        Texts.pad(text(), width, Choice.of(Texts.Side.class, side, "side"), fillchar));
  }

  /** With spaces on both sides, up to this width. */
  public Series center(int width) {
    return center(width, " ");
  }

  /** With a character on both sides, up to this width. */
  public Series center(int width, String fillchar) {
    return pad(width, "both", fillchar);
  }

  /** With spaces after it, up to this width. */
  public Series ljust(int width) {
    return ljust(width, " ");
  }

  /** With a character after it, up to this width. */
  public Series ljust(int width, String fillchar) {
    return pad(width, "right", fillchar);
  }

  /** With spaces in front, up to this width. */
  public Series rjust(int width) {
    return rjust(width, " ");
  }

  /** With a character in front, up to this width. */
  public Series rjust(int width, String fillchar) {
    return pad(width, "left", fillchar);
  }

  /** The text so many times over. */
  public Series repeat(int times) {
    return series.with(functions.repeat(text(), times));
  }

  /** With upper case for lower, and lower for upper. */
  public Series swapcase() {
    return series.with(Texts.swapCase(text()));
  }

  /** In a normal form of Unicode: "NFC", "NFD", "NFKC" or "NFKD". */
  public Series normalize(String form) {
    return series.with(Texts.normalize(text(), form));
  }

  /** Without exactly this text at the start, if it is there. */
  public Series removeprefix(String prefix) {
    return series.with(functions.regexp_replace(text(), "\\A" + Pattern.quote(prefix), ""));
  }

  /** Without exactly this text at the end, if it is there. */
  public Series removesuffix(String suffix) {
    return series.with(functions.regexp_replace(text(), Pattern.quote(suffix) + "\\z", ""));
  }

  /**
   * The parts of {@link #split(String)}: if {@code expand}, in columns named from 0. That runs a
   * job.
   */
  public DataFrame split(String separator, boolean expand) {
    return split(separator, -1, expand);
  }

  /** The parts of {@link #split(String, int)}: if {@code expand}, in columns named from 0. */
  public DataFrame split(String separator, int n, boolean expand) {
    return expanded(split(separator, n), expand);
  }

  /** A list of the words, split at white space. */
  public Series rsplit() {
    return split();
  }

  /** A list of the parts between each occurrence of exactly this text. */
  public Series rsplit(String separator) {
    return rsplit(separator, -1);
  }

  /**
   * Like {@link #rsplit(String)}, splitting at just the last {@code n} places if that is above 0.
   */
  public Series rsplit(String separator, int n) {
    return series.with(Texts.splitFromEnd(text(), separator, n));
  }

  /** The parts of {@link #rsplit(String, int)}: if {@code expand}, in columns named from 0. */
  public DataFrame rsplit(String separator, int n, boolean expand) {
    return expanded(rsplit(separator, n), expand);
  }

  /**
   * All the texts that are present, end to end. Runs a job, and up to 2 million reach the driver.
   */
  public String cat() {
    return cat("");
  }

  /** All the texts that are present, with this between them; see {@link #cat()}. */
  public String cat(String separator) {
    return series.with(text()).dropna().toList().stream()
        .map(String::valueOf)
        .collect(Collectors.joining(separator));
  }

  /** Each text followed by the other's; missing if either is. */
  public Series cat(Series other) {
    return cat(other, "");
  }

  /** Each text, the separator, and the other's; missing if either is. */
  public Series cat(Series other, String separator) {
    return series.add(separator).add(other);
  }

  /** A column of 1 and 0 for each of the parts between the bars, as in {@code a|b}. Runs a job. */
  public DataFrame getDummies() {
    return getDummies("|");
  }

  /** A column of 1 and 0 for each of the parts between exactly this text. Runs a job. */
  public DataFrame getDummies(String separator) {
    return table(
        Dummies.ofItems(
            series.frame, series.with(functions.split(text(), Pattern.quote(separator))).field));
  }

  private DataFrame expanded(Series lists, boolean expand) {
    return expand ? table(Texts.expand(series.frame, lists.field.expr())) : lists.toFrame();
  }

  private DataFrame table(List<Field> columns) {
    return new DataFrame(series.frame.withValues(columns));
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
