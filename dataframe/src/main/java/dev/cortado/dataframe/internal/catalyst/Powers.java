package dev.cortado.dataframe.internal.catalyst;

import dev.cortado.dataframe.internal.base.FrameException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Python's {@code a ** b} in a condition or a formula. SQL has only a function for it. */
final class Powers {
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?s)'(?:[^'\\\\]|\\\\.)*+'|\"(?:[^\"\\\\]|\\\\.)*+\"|`[^`]*+`|\\*\\*|[\\d.]+[eE][+-]?\\d+|[\\p{L}\\p{N}_.]+|\\s+|.");

  private Powers() {}

  /** Powers bind from the right, and more tightly than a sign on their left. */
  static String asCalls(String text) {
    if (!text.contains("**")) {
      return text;
    }
    List<String> tokens =
        new ArrayList<>(TOKEN.matcher(text).results().map(MatchResult::group).toList());
    for (int at = tokens.lastIndexOf("**"); at >= 0; at = tokens.lastIndexOf("**")) {
      int start = operandEdge(tokens, at, -1);
      int end = operandEdge(tokens, at, 1);
      tokens.set(at, ",");
      List<String> power = tokens.subList(start, end + 1);
      List<String> call = new ArrayList<>(List.of(" ", "pow", "("));
      call.addAll(power);
      call.add(")");
      power.clear();
      power.addAll(call);
    }
    return String.join("", tokens);
  }

  /** The farthest token, in a direction, of the name, number, call or bracket next to a power. */
  private static int operandEdge(List<String> tokens, int power, int step) {
    int depth = 0;
    for (int at = power + step; at >= 0 && at < tokens.size(); at += step) {
      String token = tokens.get(at);
      depth += token.equals("(") ? step : token.equals(")") ? -step : 0;
      boolean skipped = token.isBlank() || (step > 0 && token.matches("[+-]"));
      boolean isCall = step > 0 ? isCallAt(tokens, at) : isCallAt(tokens, at - 1);
      if (depth <= 0 && !skipped && !isCall) {
        return at;
      }
    }
    throw new FrameException("** needs a value on each side, but got: " + String.join("", tokens));
  }

  private static boolean isCallAt(List<String> tokens, int at) {
    return at >= 0
        && at + 1 < tokens.size()
        && tokens.get(at).matches("\\w+")
        && tokens.get(at + 1).equals("(");
  }
}
