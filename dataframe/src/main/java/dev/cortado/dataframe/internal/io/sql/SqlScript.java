package dev.cortado.dataframe.internal.io.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds where the statements in a text of SQL start, by the rules of PostgreSQL and DuckDB. */
final class SqlScript {
  private static final Pattern TOKEN =
      Pattern.compile(
          String.join(
              "|",
              "(?<blank>\\s++|--[^\\r\\n]*+)",
              "[eE]'(?:[^'\\\\]++|\\\\.|'')*+'",
              "(?<word>[\\p{L}_][\\p{L}\\w$]*+)",
              "'[^']*+'|\"[^\"]*+\"|`[^`]*+`",
              "(?<tag>\\$(?:[\\p{L}_][\\p{L}\\w]*+)?\\$).*?(?:\\k<tag>|\\z)",
              "/\\*|."),
          Pattern.DOTALL);
  private static final Pattern COMMENT_MARK = Pattern.compile("/\\*|\\*/");

  private SqlScript() {}

  /** The first word of each statement that starts with one, in lower case. */
  static List<String> firstWords(String sql) {
    List<String> words = new ArrayList<>();
    Matcher token = TOKEN.matcher(sql);
    boolean first = true;
    for (int at = 0; token.region(at, sql.length()).lookingAt(); ) {
      at = token.end();
      if (token.group().equals("/*")) {
        at = endOfComment(sql, at);
      } else if (token.group("blank") == null) {
        if (first && token.group("word") != null) {
          words.add(token.group().toLowerCase(Locale.ROOT));
        }
        first = token.group().equals(";");
      }
    }
    return words;
  }

  /** Comments nest. */
  private static int endOfComment(String sql, int start) {
    Matcher mark = COMMENT_MARK.matcher(sql).region(start, sql.length());
    for (int depth = 1; mark.find(); ) {
      depth += mark.group().equals("/*") ? 1 : -1;
      if (depth == 0) {
        return mark.end();
      }
    }
    return sql.length();
  }
}
