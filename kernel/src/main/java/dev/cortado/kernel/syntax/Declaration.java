package dev.cortado.kernel.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * As much of a type's or a member's header as both its source and its class file tell.
 *
 * @param owner the simple name of the type around it, or empty
 */
public record Declaration(String owner, String name, Kind kind, List<Parameter> parameters) {
  static final Set<String> TYPE_WORDS =
      Set.of("class", "interface", "enum", "record", "trait", "object");

  private static final Set<String> AFTER_NAME = Set.of("(", "=", ";", ",", "{", "}", "");
  private static final Set<String> SCALA_MEMBERS = Set.of("def", "val", "var");
  private static final Map<String, String> SCALA_TYPES =
      Map.of("Any", "Object", "AnyRef", "Object", "DataFrame", "Dataset");

  /** A constructor is a method with its class's name. */
  public enum Kind {
    TYPE,
    FIELD,
    METHOD
  }

  /**
   * A parameter.
   *
   * @param type a simple name with no type arguments, and {@code []} for each dimension
   * @param name empty where a class file has none
   */
  public record Parameter(String type, String name) {}

  /** The declaration whose annotations and modifiers start at {@code first}. */
  static Declaration ofJava(Tokens tokens, int first, String owner) {
    int at = first;
    while (!AFTER_NAME.contains(tokens.text(at + 1)) || tokens.is(at - 1, "@")) {
      if (TYPE_WORDS.contains(tokens.text(at))) {
        return new Declaration(owner, tokens.text(at + 1), Kind.TYPE, List.of());
      }
      at = tokens.is(at, "<") ? Math.max(at, tokens.afterTypeArguments(at) - 1) : at;
      at = tokens.is(at + 1, "(") ? tokens.after(at + 1) : at + 1;
    }
    return new Declaration(
        owner,
        tokens.text(at),
        tokens.is(at + 1, "(") ? Kind.METHOD : Kind.FIELD,
        parameters(tokens, at + 1).stream().map(one -> javaParameter(tokens, one)).toList());
  }

  /** The same in Scala, whose values are methods to Java. */
  static Optional<Declaration> ofScala(Tokens tokens, int first, String owner) {
    for (int at = first; at < tokens.size() && !tokens.is(at, "}"); at = tokens.after(at)) {
      if (TYPE_WORDS.contains(tokens.text(at))) {
        return Optional.of(new Declaration(owner, tokens.text(at + 1), Kind.TYPE, List.of()));
      }
      if (SCALA_MEMBERS.contains(tokens.text(at))) {
        int open = tokens.is(at + 2, "[") ? tokens.after(at + 2) : at + 2;
        return Optional.of(
            new Declaration(
                owner,
                tokens.is(at + 1, "this") ? owner : tokens.text(at + 1),
                Kind.METHOD,
                parameters(tokens, open).stream()
                    .map(one -> scalaParameter(tokens, one))
                    .toList()));
      }
    }
    return Optional.empty();
  }

  /** The tokens of each parameter. Of what is in brackets, only the opening one is among them. */
  private static List<List<Integer>> parameters(Tokens tokens, int open) {
    List<List<Integer>> all = new ArrayList<>();
    int end = tokens.is(open, "(") ? tokens.after(open) - 1 : open;
    for (int at = open + 1; at < end; ) {
      if (all.isEmpty() || tokens.is(at - 1, ",")) {
        all.add(new ArrayList<>());
      }
      all.get(all.size() - 1).add(at);
      at = Math.max(tokens.after(at), tokens.afterTypeArguments(at));
    }
    return all;
  }

  private static Parameter javaParameter(Tokens tokens, List<Integer> parts) {
    String type = "";
    String name = "";
    int dimensions = 0;
    for (int at : parts) {
      if (tokens.isWord(at) && !tokens.is(at - 1, "@")) {
        type = name;
        name = tokens.text(at);
      } else if (tokens.is(at, "[")
          || (tokens.is(at, ".") && tokens.is(at + 2, ".") && tokens.is(at + 1, "."))) {
        dimensions++;
      }
    }
    return new Parameter(type + "[]".repeat(dimensions), name);
  }

  private static Parameter scalaParameter(Tokens tokens, List<Integer> parts) {
    String type = "";
    String name = "";
    String dimensions = "";
    for (int at : parts) {
      if (tokens.is(at, "=")) {
        break;
      } else if (tokens.is(at + 1, ":")) {
        name = tokens.text(at);
      } else if (tokens.isWord(at)) {
        type = tokens.text(tokens.is(at, "Array") ? at + 2 : at);
      }
      dimensions += tokens.is(at, "*") || tokens.is(at, "Array") ? "[]" : "";
    }
    return new Parameter(SCALA_TYPES.getOrDefault(type, type) + dimensions, name);
  }
}
