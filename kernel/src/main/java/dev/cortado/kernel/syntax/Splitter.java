package dev.cortado.kernel.syntax;

import dev.cortado.kernel.syntax.Snippet.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Cuts a cell into snippets. It takes any text; what is wrong in it is for the compiler to say. */
public final class Splitter {
  private static final Set<String> MODIFIERS =
      Set.of(
          "public protected private static final abstract strictfp transient volatile native"
              .split(" "));
  private static final Set<String> STATEMENT_STARTS =
      Set.of(
          "{ if for while do try switch synchronized return throw assert break continue"
              .split(" "));
  private static final Set<String> AFTER_VARIABLE = Set.of("=", ",", ";", "[", "");
  private static final Set<String> LAST_SYMBOLS = Set.of(";", "}", ")", "]", "\"", "'");
  private static final Set<String> WANT_MORE = Set.of("else", "do", "try", "finally", "new");

  private final CellSource cell;
  private final Tokens tokens;
  private final List<Snippet> snippets = new ArrayList<>();
  private boolean bodyIsMissing;

  public Splitter(CellSource cell) {
    this.cell = cell;
    this.tokens = cell.tokens();
    for (int at = 0; at < tokens.size(); ) {
      at = tokens.is(at, ";") ? at + 1 : read(at);
    }
  }

  public List<Snippet> snippets() {
    return List.copyOf(snippets);
  }

  /** Whether the code stops where more must follow, as after an operator or {@code if (x)}. */
  public boolean wantsMore() {
    int last = tokens.size() - 1;
    String text = tokens.text(last);
    if (bodyIsMissing || WANT_MORE.contains(text)) {
      return true;
    }
    boolean increment = (text.equals("+") || text.equals("-")) && tokens.is(last - 1, text);
    boolean wildcard = text.equals("*") && tokens.is(last - 1, ".");
    return last >= 0
        && !increment
        && !wildcard
        && !Character.isJavaIdentifierPart(text.codePointAt(0))
        && !LAST_SYMBOLS.contains(text.substring(0, 1));
  }

  private int read(int first) {
    if (tokens.is(first, "package")) {
      return afterSemicolon(first);
    }
    if (tokens.is(first, "import")) {
      return add(Kind.IMPORT, first, first, first, afterSemicolon(first));
    }
    int head = afterModifiers(first);
    int keyword = tokens.is(head, "@") ? head + 1 : head;
    if (startsType(keyword)) {
      return add(Kind.TYPE, first, head, keyword + 1, afterBody(keyword));
    }
    int name = tokens.afterType(tokens.afterTypeArguments(head));
    if (tokens.isName(name) && tokens.is(name + 1, "(")) {
      return add(Kind.METHOD, first, head, name, afterBody(name));
    }
    if (tokens.isName(name) && AFTER_VARIABLE.contains(tokens.text(name + 1))) {
      return readVariables(first, head, name);
    }
    int end = afterStatement(first);
    if (STATEMENT_STARTS.contains(tokens.text(first)) || isLabel(first)) {
      return add(Kind.STATEMENT, first, first, first, end);
    }
    if (tokens.is(end - 1, ";")) {
      return add(isCall(first, end - 1) ? Kind.STATEMENT : Kind.UNSHOWN, first, first, first, end);
    }
    return add(isCall(first, end) ? Kind.CALL : Kind.VALUE, first, first, first, end);
  }

  private int add(Kind kind, int first, int head, int name, int end) {
    snippets.add(new Snippet(kind, cell, first, head, head, name, end));
    return end;
  }

  private int readVariables(int first, int head, int typeEnd) {
    int name = typeEnd;
    for (int at = name; ; at = tokens.afterTypeArguments(tokens.after(at))) {
      boolean last = at >= tokens.size() || tokens.is(at, ";");
      if (last || (tokens.is(at, ",") && tokens.isName(at + 1))) {
        snippets.add(new Snippet(Kind.VARIABLE, cell, first, head, typeEnd, name, at));
        name = at + 1;
      }
      if (last) {
        return at;
      }
    }
  }

  private int afterModifiers(int index) {
    int at = index;
    while (true) {
      if (tokens.is(at, "@") && tokens.isName(at + 1)) {
        at = tokens.afterType(at + 1);
        at = tokens.is(at, "(") ? tokens.after(at) : at;
      } else if (tokens.is(at, "non") && tokens.is(at + 1, "-") && tokens.is(at + 2, "sealed")) {
        at += 3;
      } else if (MODIFIERS.contains(tokens.text(at))
          || (tokens.is(at, "sealed") && tokens.isWord(at + 1))
          || (tokens.is(at, "synchronized") && !tokens.is(at + 1, "("))) {
        at++;
      } else {
        return at;
      }
    }
  }

  private boolean startsType(int at) {
    return switch (tokens.text(at)) {
      case "class", "interface", "enum" -> true;
      case "record" -> tokens.isName(at + 1);
      default -> false;
    };
  }

  private boolean isLabel(int at) {
    return tokens.isName(at) && tokens.is(at + 1, ":");
  }

  private int afterStatement(int at) {
    if (at >= tokens.size()) {
      bodyIsMissing = true;
      return tokens.size();
    }
    return switch (tokens.text(at)) {
      case "{" -> tokens.after(at);
      case "for", "while", "switch", "synchronized" -> afterStatement(tokens.after(at + 1));
      case "do" -> afterSemicolon(afterStatement(at + 1));
      case "if" -> {
        int end = afterStatement(tokens.after(at + 1));
        yield tokens.is(end, "else") ? afterStatement(end + 1) : end;
      }
      case "try" -> {
        int end = afterBody(at);
        while (tokens.is(end, "catch") || tokens.is(end, "finally")) {
          end = afterBody(end);
        }
        yield end;
      }
      default -> isLabel(at) ? afterStatement(at + 2) : afterSemicolon(at);
    };
  }

  private int afterBody(int index) {
    for (int at = index; at < tokens.size(); at = tokens.after(at)) {
      if (tokens.is(at, "{") || tokens.is(at, ";")) {
        return tokens.after(at);
      }
    }
    bodyIsMissing = true;
    return tokens.size();
  }

  private int afterSemicolon(int index) {
    int at = index;
    while (at < tokens.size() && !tokens.is(at, ";")) {
      at = tokens.after(at);
    }
    return tokens.after(at);
  }

  /** Whether the expression is one chain of selections and calls that ends in a method call. */
  private boolean isCall(int first, int end) {
    int at = tokens.is(first, "new") ? afterCreation(first) : afterFirstLink(first);
    boolean call = !tokens.is(first, "new") && tokens.isName(first) && at > first + 1;
    while (at < end) {
      if (tokens.is(at, ".") && tokens.is(at + 1, "new")) {
        at = afterCreation(at + 1);
        call = false;
      } else if (tokens.is(at, ".")) {
        int name = tokens.afterTypeArguments(at + 1);
        call = tokens.is(name + 1, "(");
        at = afterFirstLink(name);
      } else if (tokens.is(at, "[")) {
        at = tokens.after(at);
        call = false;
      } else {
        return false;
      }
    }
    return call;
  }

  /** After a literal, a group, a name, or a name with its arguments. */
  private int afterFirstLink(int at) {
    return tokens.after(tokens.isName(at) && tokens.is(at + 1, "(") ? at + 1 : at);
  }

  private int afterCreation(int keyword) {
    int at = Math.max(tokens.afterType(keyword + 1), keyword + 1);
    at = tokens.is(at, "(") ? tokens.after(at) : at;
    return tokens.is(at, "{") ? tokens.after(at) : at;
  }
}
