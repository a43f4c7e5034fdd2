package dev.cortado.kernel.syntax;

import dev.cortado.kernel.syntax.Declaration.Parameter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The documentation comments of a Java or a Scala source file. */
public final class Javadoc {
  private static final Pattern SCALA_PACKAGE = Pattern.compile("(?m)^package [\\w.]+\\s*$");

  /** A declaration as its source has it, with the text between the comment's marks. */
  public record Entry(Declaration declaration, String comment) {}

  private record Body(String type, int end) {}

  private final List<Entry> entries = new ArrayList<>();
  private final boolean scala;

  public Javadoc(String source) {
    scala = SCALA_PACKAGE.matcher(source).find();
    Tokens tokens = new Tokens(source);
    Deque<Body> around = new ArrayDeque<>();
    String opening = "";
    for (int at = 0; at < tokens.size(); at++) {
      while (!around.isEmpty() && around.peek().end() <= at) {
        around.pop();
      }
      String gap = source.substring(at == 0 ? 0 : tokens.end(at - 1), tokens.start(at));
      Optional<String> comment = commentIn(gap);
      if (comment.isPresent()) {
        String owner = around.isEmpty() ? "" : around.peek().type();
        (scala
                ? Declaration.ofScala(tokens, at, owner)
                : Optional.of(Declaration.ofJava(tokens, at, owner)))
            .ifPresent(declared -> entries.add(new Entry(declared, comment.get())));
      }
      if (Declaration.TYPE_WORDS.contains(tokens.text(at)) && tokens.isName(at + 1)) {
        opening = tokens.text(at + 1);
      } else if (tokens.is(at, "{") && !opening.isEmpty()) {
        around.push(new Body(opening, tokens.after(at)));
        opening = "";
      }
    }
  }

  /** The comment of what a class file declares. */
  public Optional<Entry> of(Declaration wanted) {
    return entries.stream()
        .filter(entry -> likeness(entry.declaration(), wanted) >= 0)
        .max(Comparator.comparingInt(entry -> likeness(entry.declaration(), wanted)));
  }

  /** Scala renames types as it imports them, so there a parameter's name may do. -1 is no match. */
  private int likeness(Declaration written, Declaration wanted) {
    boolean sameOwner = written.owner().isEmpty() || written.owner().equals(wanted.owner());
    if (!written.name().equals(wanted.name())
        || written.kind() != wanted.kind()
        || written.parameters().size() != wanted.parameters().size()
        || !sameOwner) {
      return -1;
    }
    int sameTypes = 0;
    for (int i = 0; i < wanted.parameters().size(); i++) {
      Parameter one = written.parameters().get(i);
      Parameter other = wanted.parameters().get(i);
      if (scala ? one.type().equalsIgnoreCase(other.type()) : one.type().equals(other.type())) {
        sameTypes++;
      } else if (!scala || !one.name().equals(other.name())) {
        return -1;
      }
    }
    return sameTypes;
  }

  private static Optional<String> commentIn(String gap) {
    int start = gap.lastIndexOf("/**");
    int end = start < 0 ? -1 : gap.indexOf("*/", start + 3);
    return end < 0 ? Optional.empty() : Optional.of(gap.substring(start + 3, end));
  }
}
