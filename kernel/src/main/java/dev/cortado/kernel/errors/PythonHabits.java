package dev.cortado.kernel.errors;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Recognises Python in a line that does not compile, and says how Java writes it. */
public final class PythonHabits {
  private record Habit(Pattern line, String advice) {
    Habit(String line, String advice) {
      this(Pattern.compile(line), advice);
    }
  }

  private static final List<Habit> HABITS =
      List.of(
          new Habit(
              "^\\s*(import \\w+ as|from [\\w.]+ import|import (pandas|numpy|pyspark))\\b",
              "This is a Java kernel. spark and pd are already there, with no import."),
          new Habit("^\\s*def (\\w+)", "A Java method has types: int $1(int x) { return x; }"),
          new Habit("\\blambda (\\w+)\\s*:", "A Java lambda is written $1 -> ..."),
          new Habit("^\\s*for (\\w+) in (.+):", "In Java: for (var $1 : $2) { ... }"),
          new Habit("^\\s*(if|while) ([^(].*):\\s*$", "In Java: $1 ($2) { ... }"),
          new Habit("\\belif\\b", "In Java: else if"),
          new Habit("(?<![\\w\"])f\"", "Java has no f-strings: use + or \"%s\".formatted(x)."),
          new Habit("(?<![\\w.])print\\(", "In Java: System.out.println(...), or display(...)."),
          new Habit(
              "\\w\\[\\[?(\"[^\"]*\")",
              "Java has no [\"name\"]: use get($1) on a DataFrame or a Map, and col($1) or"
                  + " select($1) on a Dataset."),
          new Habit(
              "[(,]\\s*(\\w+)\\s*=\\s*[^=\\s].*\\)",
              "Java has no keyword arguments. pd's calls take options as a lambda: o -> o.$1(...)"),
          new Habit(
              "[(,]\\s*'(\\w)'", "'$1' is a char. In Java text goes in double quotes: \"$1\""),
          new Habit("=\\s*\\[", "In Java a list is List.of(1, 2, 3)."),
          new Habit("\\b(True|False|None)\\b", "In Java: true, false and null."),
          new Habit(
              "[\\w)] (and|or) [\\w(]", "In Java: && and ||, or and(...) and or(...) on columns."),
          new Habit("[\\w)]\\s*\\*\\*\\s*\\w", "In Java: Math.pow(x, y)."));

  /** Matches a string, so that what it holds is not taken for code. */
  private static final Pattern STRING = Pattern.compile("(?<!\\[)\"([^\"\\\\]|\\\\.)*+\"|//.*");

  private PythonHabits() {}

  public static Optional<String> advice(String line) {
    String code = STRING.matcher(line).replaceAll("\"\"");
    for (Habit habit : HABITS) {
      Matcher found = habit.line().matcher(code);
      if (found.find()) {
        StringBuilder advice = new StringBuilder();
        found.appendReplacement(advice, habit.advice());
        return Optional.of(advice.substring(found.start()));
      }
    }
    return Optional.empty();
  }
}
