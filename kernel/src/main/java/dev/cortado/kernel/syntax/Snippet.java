package dev.cortado.kernel.syntax;

import java.util.HashSet;
import java.util.Set;
import java.util.StringJoiner;

/**
 * One import, declaration or statement of a cell, as indexes of its tokens. Each variable of {@code
 * int a, b;} is a snippet of its own, and they share the type.
 *
 * @param first where it starts
 * @param head the first token after modifiers and annotations
 * @param typeEnd for a variable, the index after its type
 * @param nameAt for a declaration, its name
 * @param end the index after it; a variable ends before its comma or semicolon
 */
public record Snippet(
    Kind kind, CellSource cell, int first, int head, int typeEnd, int nameAt, int end) {
  /** Only the last snippet of a cell can be a CALL or a VALUE: no semicolon ends those. */
  public enum Kind {
    IMPORT,
    TYPE,
    METHOD,
    VARIABLE,
    STATEMENT,
    /** Any expression but a call, with a semicolon. Unlike Java, a cell allows {@code x + 1;}. */
    UNSHOWN,
    /** A method call, which may turn out to be void. */
    CALL,
    VALUE
  }

  public Tokens tokens() {
    return cell.tokens();
  }

  public String name() {
    return tokens().text(nameAt);
  }

  public SourcePosition place() {
    return cell.place(tokens().start(nameAt));
  }

  /** Whether it declares a type or a method. */
  public boolean isMember() {
    return kind == Kind.TYPE || kind == Kind.METHOD;
  }

  /** The tokens from {@code from} up to {@code to}, taken as a snippet of the given kind. */
  public Snippet part(Kind other, int from, int to) {
    return other == Kind.VARIABLE
        ? new Snippet(other, cell, from, head, typeEnd, nameAt, to)
        : new Snippet(other, cell, from, from, from, from, to);
  }

  /** For a variable, the index after its name and any brackets that follow the name. */
  public int afterDeclarator() {
    int at = nameAt + 1;
    while (at < end && tokens().is(at, "[")) {
      at = tokens().after(at);
    }
    return at;
  }

  /** The names that it may take from the notebook: all that do not follow a dot. */
  public Set<String> mentions() {
    Set<String> names = new HashSet<>();
    for (int at = first; at < end; at = next(at)) {
      if (isMention(at)) {
        names.add(tokens().text(at));
      }
    }
    return names;
  }

  public boolean isMention(int at) {
    Tokens tokens = tokens();
    return tokens.isName(at)
        && !(at == nameAt && (isMember() || kind == Kind.VARIABLE))
        && !tokens.is(at - 1, ".")
        && !tokens.is(at - 1, "::");
  }

  public boolean hasModifier(String modifier) {
    for (int at = first; at < head; at++) {
      if (tokens().is(at, modifier)) {
        return true;
      }
    }
    return false;
  }

  /** The code without its comments and layout, so that two versions can be compared. */
  public String outline() {
    return joined(first, end);
  }

  /** For a method, the types of its parameters as they are written. */
  public String parameterTypes() {
    Tokens tokens = tokens();
    StringJoiner types = new StringJoiner(",");
    int close = tokens.after(nameAt + 1) - 1;
    int start = nameAt + 2;
    for (int at = start; at <= close; at = tokens.afterTypeArguments(tokens.after(at))) {
      if (at == close || tokens.is(at, ",")) {
        types.add(joined(start, at - 1));
        start = at + 1;
      }
      if (at == close) {
        break;
      }
    }
    return types.toString();
  }

  private int next(int at) {
    return kind == Kind.VARIABLE && at + 1 == typeEnd ? nameAt : at + 1;
  }

  private String joined(int from, int to) {
    StringJoiner text = new StringJoiner(" ");
    for (int at = from; at < to; at++) {
      text.add(tokens().text(at));
    }
    return text.toString();
  }
}
