package dev.cortado.dataframe.internal.ops;

import static org.apache.spark.sql.functions.greatest;
import static org.apache.spark.sql.functions.least;
import static org.apache.spark.sql.functions.length;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.udf;
import static org.apache.spark.sql.types.DataTypes.StringType;

import dev.cortado.dataframe.internal.base.FrameException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.api.java.UDF1;
import org.jspecify.annotations.Nullable;

/** Python's string operations, where Spark's differ. */
public final class Texts {
  /** What Python's {@code strip} removes. */
  public static final String WHITE_SPACE =
      " \t\n\u000b\f\r\u001c\u001d\u001e\u001f\u0085\u00a0\u1680\u2000\u2001\u2002\u2003\u2004"
          + "\u2005\u2006\u2007\u2008\u2009\u200a\u2028\u2029\u202f\u205f\u3000";

  private static final Pattern REFERENCE =
      Pattern.compile("\\\\(\\d+)|\\\\g<(\\d+)>|\\\\\\\\|[$\\\\]");

  private Texts() {}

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
