package dev.cortado.dataframe.internal.engine.sql;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cortado.dataframe.consistency.Seeds;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.Lower;
import org.apache.spark.sql.catalyst.expressions.Upper;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.unsafe.types.UTF8String;
import org.junit.jupiter.api.Test;

/** Regular expressions and letter case in DuckDB, against Java's. */
class TextsTest {
  private static final List<String> ATOMS =
      List.of(
          "a",
          "a",
          "b",
          "k",
          "\u00e9",
          "\ud83d\ude00",
          " ",
          "-",
          "'",
          "\\.",
          "\\\\",
          ".",
          "\\d",
          "\\w",
          "\\W",
          "\\s",
          "\\S",
          "[a-c]",
          "[^a]",
          "[\\d.]",
          "\\Qa.\\E",
          "\\p{L}",
          "\\n",
          "$",
          "\\b",
          "\\1");
  private static final List<String> REPEATS =
      List.of("", "", "", "", "*", "+", "?", "*?", "+?", "{2}", "{1,2}", "{0,}", "++");
  private static final List<String> CHARACTERS =
      List.of(
          "a",
          "a",
          "b",
          "A",
          "K",
          "\u212a",
          "\u00e9",
          "\u00c9",
          "1",
          "\u0663",
          ".",
          " ",
          "\n",
          "\r",
          "\u000b",
          "\u2028",
          "\ud83d\ude00",
          "\\",
          "'",
          "-");

  @Test
  void aListedPatternMatchesAsJavasDoes() throws SQLException {
    int[] listed = {0};
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:")) {
      Seeds.checkEach(
          300,
          (seed, calls) -> {
            Random random = Seeds.random(seed);
            String java =
                Seeds.pick(random, List.of("", "", "(?U)", "(?U)(?i)", "(?s)"))
                    + pattern(random, 2);
            calls.add(java);
            try {
              compare(duckDb, Regex.of(java), Pattern.compile(java), random);
              listed[0]++;
            } catch (Unlisted e) {
              // Spark's code gets it.
            }
          });
    }
    assertThat(listed[0]).isGreaterThan(50);
  }

  @Test
  void plainLettersChangeCaseAsSparksDo() throws SQLException {
    String plain =
        IntStream.rangeClosed(1, 0x1FFFF)
            .mapToObj(Character::toString)
            .filter(Pattern.compile("[" + LetterCase.PLAIN + "]").asMatchPredicate())
            .collect(joining());
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:")) {
      UTF8String text = UTF8String.fromString(plain);
      assertThat(value(duckDb, "upper($1)", plain))
          .isEqualTo(new Upper(Literal.create(text, DataTypes.StringType)).eval(null).toString());
      assertThat(value(duckDb, "lower($1)", plain))
          .isEqualTo(new Lower(Literal.create(text, DataTypes.StringType)).eval(null).toString());
    }
  }

  private static void compare(Connection duckDb, Regex regex, Pattern java, Random random) {
    for (int i = 0; i < 6; i++) {
      String text =
          Stream.generate(() -> Seeds.pick(random, CHARACTERS))
              .limit(random.nextInt(12))
              .collect(joining());
      Matcher match = java.matcher(text);
      boolean found = match.find();
      int group = random.nextInt(Math.min(9, regex.groups()) + 1);
      String sql =
          "regexp_matches($1, %1$s) || '|' || regexp_extract($1, %1$s, %2$s)"
              .formatted(regex.sql(), group);
      String wanted =
          found + "|" + (found ? Objects.requireNonNullElse(match.group(group), "") : "");
      if (regex.consumes()) {
        sql +=
            " || '|' || regexp_replace($1, %1$s, '#', 'g') || '|' || array_to_string(%2$s, '#')"
                .formatted(
                    regex.sql(),
                    regex.literal() == null
                        ? "string_split_regex($1, " + regex.sql() + ")"
                        : "string_split($1, " + SqlTypes.text(regex.literal()) + ")");
        wanted += "|" + match.replaceAll("#") + "|" + String.join("#", java.split(text, -1));
      }
      assertThat(value(duckDb, sql, text)).as("on '%s'", text).isEqualTo(wanted);
    }
  }

  private static String value(Connection duckDb, String sql, String text) {
    try (PreparedStatement query = duckDb.prepareStatement("select " + sql)) {
      query.setString(1, text);
      ResultSet row = query.executeQuery();
      row.next();
      return row.getString(1);
    } catch (SQLException e) {
      throw new AssertionError(e.getMessage(), e);
    }
  }

  private static String pattern(Random random, int depth) {
    StringBuilder pattern = new StringBuilder(random.nextInt(10) == 0 ? "^" : "");
    for (int parts = 1 + random.nextInt(3); parts > 0; parts--) {
      if (depth > 0 && random.nextInt(4) == 0) {
        pattern.append(Seeds.pick(random, List.of("(", "(?:"))).append(pattern(random, depth - 1));
        pattern.append(Seeds.pick(random, List.of(")", ")", ")?", ")*", "|)")));
      } else {
        pattern.append(Seeds.pick(random, ATOMS)).append(Seeds.pick(random, REPEATS));
      }
    }
    return depth > 0 && random.nextInt(4) == 0
        ? pattern + "|" + pattern(random, depth - 1)
        : pattern.toString();
  }
}
