package dev.cortado.dataframe.internal.ops;

import static dev.cortado.dataframe.internal.catalyst.Expressions.deriveAll;
import static org.apache.spark.sql.functions.coalesce;
import static org.apache.spark.sql.functions.concat;
import static org.apache.spark.sql.functions.greatest;
import static org.apache.spark.sql.functions.least;
import static org.apache.spark.sql.functions.length;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.udf;
import static org.apache.spark.sql.types.DataTypes.StringType;

import dev.cortado.dataframe.internal.base.FrameException;
import dev.cortado.dataframe.internal.model.Aggregation;
import dev.cortado.dataframe.internal.model.ColumnExpr;
import dev.cortado.dataframe.internal.model.Field;
import dev.cortado.dataframe.internal.model.LogicalFrame;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.functions;
import org.jspecify.annotations.Nullable;
import scala.Function1;

/** Python's string operations, where Spark's differ. */
public final class Texts {
  /** What Python's {@code strip} removes. */
  public static final String WHITE_SPACE =
      " \t\n\u000b\f\r\u001c\u001d\u001e\u001f\u0085\u00a0\u1680\u2000\u2001\u2002\u2003\u2004"
          + "\u2005\u2006\u2007\u2008\u2009\u200a\u2028\u2029\u202f\u205f\u3000";

  private static final Pattern REFERENCE =
      Pattern.compile("\\\\(\\d+)|\\\\g<(\\d+)>|\\\\\\\\|[$\\\\]");

  /**
   * What a pattern's groups are found among: quoted text, an escape, a class, or a group's start.
   */
  private static final Pattern GROUP =
      Pattern.compile(
          "(?s)\\\\Q.*?(?:\\\\E|$)|\\\\.|\\[\\^?]?(?:\\\\.|[^]])*]|(\\()(?:\\?P?<(\\w+)>|(?!\\?))");

  private Texts() {}

  /** The name of each of a pattern's groups or, for one without, its number from 0. */
  public static List<String> groupNames(String pattern) {
    List<String> names = new ArrayList<>();
    GROUP
        .matcher(pattern)
        .results()
        .filter(found -> found.group(1) != null)
        .forEach(found -> names.add(Objects.requireNonNullElse(found.group(2), "" + names.size())));
    return names;
  }

  /** A pattern checked, with Python's named groups allowed and {@code \w} covering all scripts. */
  public static String regex(String pattern) {
    String java = "(?U)" + pattern.replaceAll("\\(\\?P<\\w+>", "(");
    try {
      return Pattern.compile(java).pattern();
    } catch (PatternSyntaxException e) {
      throw new FrameException(
          "\"%s\" is not a regular expression: %s. For literal text, use Pattern.quote(text)."
              .formatted(pattern, e.getDescription()),
          e);
    }
  }

  /** Python's replacement text in Java's syntax. */
  public static String replacement(String python) {
    return REFERENCE
        .matcher(python)
        .replaceAll(
            found -> {
              String group = found.group(1) != null ? found.group(1) : found.group(2);
              return Matcher.quoteReplacement(
                  group != null ? "$" + group : "\\" + found.group().charAt(0));
            });
  }

  public static Column slice(Column text, int start, int stop) {
    Column from = position(text, start);
    return text.substr(from.plus(1), position(text, stop).minus(from));
  }

  private static Column position(Column text, int index) {
    return index < 0 ? greatest(length(text).plus(index), lit(0)) : least(length(text), lit(index));
  }

  /** Spark's function gives the empty string for no match, which a match may also be. */
  public static Column extract(Column text, String pattern, int group) {
    Pattern compiled = Pattern.compile(regex(pattern));
    if (group < 0 || group > compiled.matcher("").groupCount()) {
      throw new FrameException(
          "\"%s\" has no group %d. Put the part to extract in parentheses."
              .formatted(pattern, group));
    }
    UDF1<String, @Nullable String> find =
        value -> {
          Matcher match = value == null ? null : compiled.matcher(value);
          return match != null && match.find() ? match.group(group) : null;
        };
    return udf(find, StringType).apply(text);
  }

  /** Python's {@code rsplit}: at most {@code most} splits, from the end, if that is above 0. */
  public static Column splitFromEnd(Column text, String separator, int most) {
    Column parts =
        functions.split(
            functions.reverse(text),
            Pattern.quote(StringUtils.reverse(separator)),
            most > 0 ? most + 1 : -1);
    return functions.reverse(
        functions.transform(parts, (Function1<Column, Column>) functions::reverse));
  }

  /** The side on which text is padded. */
  public enum Side {
    LEFT,
    RIGHT,
    BOTH
  }

  /** Spark's own functions would cut a text that is too long. */
  public static Column pad(Column text, int width, Side side, String filler) {
    if (filler.codePointCount(0, filler.length()) != 1) {
      throw new FrameException("The filler must be one character, not \"" + filler + "\".");
    }
    Column lacking = greatest(lit(width).minus(length(text)), lit(0));
    Column before =
        switch (side) {
          case LEFT -> lacking;
          case RIGHT -> lit(0);
          // Python gives the odd character to the left only if the width is odd.
          case BOTH -> functions.shiftright(lacking.plus(width % 2), 1);
        };
    return concat(
        functions.repeat(lit(filler), before),
        text,
        functions.repeat(lit(filler), lacking.minus(before)));
  }

  public static Column swapCase(Column text) {
    UDF1<String, @Nullable String> swap = StringUtils::swapCase;
    return udf(swap, StringType).apply(text);
  }

  public static Column normalize(Column text, String form) {
    Normalizer.Form chosen = Choice.of(Normalizer.Form.class, form, "normal form");
    UDF1<String, @Nullable String> normalize =
        value -> value == null ? null : Normalizer.normalize(value, chosen);
    return udf(normalize, StringType).apply(text);
  }

  /** A column for each place in the lists, named from 0. Runs a job to find the longest. */
  public static List<Field> expand(LogicalFrame frame, ColumnExpr lists) {
    Column longest = coalesce(functions.max(functions.array_size(lists.column())), lit(1));
    int width = Collect.totals(frame, List.of(Aggregation.of("width", longest, lists))).getInt(0);
    if (width > Collect.MOST_LABELS) {
      throw new FrameException(
          "split would make %,d columns, and the most is %,d. Limit the splits, or keep lists and explode them."
              .formatted(width, Collect.MOST_LABELS));
    }
    List<Column> items =
        IntStream.range(0, width).mapToObj(i -> functions.get(lists.column(), lit(i))).toList();
    return frame.numbered("", deriveAll(frame, items, List.of(lists))).fields();
  }

  /** Spark's {@code initcap} starts words only after spaces. */
  public static Column title(Column text) {
    UDF1<String, @Nullable String> title = value -> value == null ? null : title(value);
    return udf(title, StringType).apply(text);
  }

  private static String title(String text) {
    StringBuilder titled = new StringBuilder();
    boolean inWord = false;
    for (int c : text.codePoints().toArray()) {
      titled.appendCodePoint(inWord ? Character.toLowerCase(c) : Character.toTitleCase(c));
      inWord = Character.isLowerCase(c) || Character.isUpperCase(c) || Character.isTitleCase(c);
    }
    return titled.toString();
  }
}
