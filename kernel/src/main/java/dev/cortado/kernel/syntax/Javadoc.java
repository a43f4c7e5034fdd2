package dev.cortado.kernel.syntax;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The documentation comments of a source file, as plain text. */
public final class Javadoc {
  private static final Set<String> TYPES = Set.of("class", "interface", "enum", "record");
  private static final Set<String> AFTER_NAME = Set.of("(", "=", ";", ",", "{", "}", "");

  private final Map<String, String> comments = new HashMap<>();

  public Javadoc(String source) {
    Tokens tokens = new Tokens(source);
    for (int at = 0; at < tokens.size(); at++) {
      String gap = source.substring(at == 0 ? 0 : tokens.end(at - 1), tokens.start(at));
      int start = gap.lastIndexOf("/**");
      int end = gap.indexOf("*/", start + 3);
      if (start >= 0 && end >= 0) {
        comments.put(keyAt(tokens, at), gap.substring(start + 3, end));
      }
    }
  }

  /**
   * The comment of a member; {@code parameters} is like {@code (int n)}, or empty if it has none.
   */
  public Optional<String> of(String name, String parameters) {
    return Optional.ofNullable(comments.get(key(name, parameters))).map(Javadoc::plain);
  }

  private static String keyAt(Tokens tokens, int first) {
    int at = first;
    while (!AFTER_NAME.contains(tokens.text(at + 1)) || tokens.is(at - 1, "@")) {
      if (TYPES.contains(tokens.text(at))) {
        return key(tokens.text(at + 1), "");
      }
      at = tokens.is(at, "<") ? tokens.afterTypeArguments(at) - 1 : at;
      at = tokens.is(at + 1, "(") ? tokens.after(at + 1) : at + 1;
    }
    boolean method = tokens.is(at + 1, "(");
    int end = tokens.end(tokens.after(at + 1) - 1);
    return key(tokens.text(at), method ? tokens.code().substring(tokens.start(at + 1), end) : "");
  }

  /** Leaves out what a signature from a class file may spell another way, or not have. */
  private static String key(String name, String parameters) {
    String erased = parameters.replace("...", "[]").replaceAll("@\\w+|\\bfinal\\b|\\w+\\.", "");
    while (erased.matches("(?s).*<[^<>]*>.*")) {
      erased = erased.replaceAll("<[^<>]*>", " ");
    }
    return name + erased.replaceAll("\\s", "");
  }

  private static String plain(String comment) {
    return comment
        .replaceAll("(?m)^[ \\t]*\\* ?", "")
        .replaceAll("</?(pre|ul|ol|b|i|em|code|p)>|</li>", "")
        .replace("<li>", "- ")
        .replaceAll("\\{@link(plain)? #?([^}]*)}", "$2")
        .replaceAll("\\{@(code|literal)\\s((?:[^{}]|\\{[^{}]*})*+)}", "$2")
        .replaceAll("(?m)^@param (\\S+)", "$1:")
        .replaceAll("(?m)^@return", "Returns")
        .replaceAll("(?m)^@throws", "Throws")
        .replace("&lt;", "<")
        .replace("&gt;", ">")
        .replace("&amp;", "&")
        .strip();
  }
}
