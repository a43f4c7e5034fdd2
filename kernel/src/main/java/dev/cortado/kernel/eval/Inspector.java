package dev.cortado.kernel.eval;

import dev.cortado.kernel.link.ClassNames;
import dev.cortado.kernel.syntax.Javadoc;
import dev.cortado.kernel.syntax.Tokens;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The text for Shift-Tab: about the name at the cursor, or else the call that the cursor is in. */
record Inspector(Compiler compiler, Scope scope, Sources sources) {
  Optional<String> inspect(String code, int cursor) {
    int start = Completer.startOfName(code, cursor);
    return describe(code, start)
        .or(() -> enclosingCall(code, start).flatMap(at -> describe(code, at)));
  }

  private static Optional<Integer> enclosingCall(String code, int cursor) {
    Tokens before = new Tokens(code.substring(0, cursor));
    List<Integer> openers = new ArrayList<>(before.unclosed());
    for (int at = 0; at < before.size() && before.is(before.size() - 1, ")"); at++) {
      if (before.after(at) == before.size() && !openers.contains(at) && before.is(at, "(")) {
        openers.add(0, at); // The cursor is just after this call.
      }
    }
    return openers.stream()
        .filter(open -> before.is(open, "(") && before.isName(open - 1))
        .findFirst()
        .map(open -> before.start(open - 1));
  }

  private Optional<String> describe(String code, int start) {
    Tokens after = new Tokens(code.substring(start));
    CursorExpression partial = new CursorExpression(code.substring(0, start));
    if (!after.isName(0) || after.start(0) > 0 || !partial.isInCode()) {
      return Optional.empty();
    }
    List<Candidate> all = NameLookup.run(compiler, scope, partial, after.text(0)::equals, true);
    // A variable hides what else has its name, unless the name is called.
    boolean variable =
        !after.is(1, "(") && !all.isEmpty() && all.get(0).kind().equals(Candidate.INSTANCE);
    Map<String, Javadoc> docs = new HashMap<>();
    List<String> texts =
        (variable ? all.subList(0, 1) : all)
            .stream()
                .filter(candidate -> !candidate.owner().isEmpty() || !candidate.type().isEmpty())
                .sorted(Comparator.comparingInt(candidate -> candidate.parameters().length()))
                .map(candidate -> describe(candidate, docs))
                .distinct()
                .toList();
    return texts.isEmpty() ? Optional.empty() : Optional.of(String.join("\n", texts).strip());
  }

  private String describe(Candidate candidate, Map<String, Javadoc> docs) {
    Javadoc javadoc =
        docs.computeIfAbsent(candidate.owner(), owner -> new Javadoc(source(candidate)));
    return candidate.declaration()
        + javadoc
            .of(candidate.name(), candidate.parameters())
            .map(text -> "\n" + text.indent(4))
            .orElse("");
  }

  private String source(Candidate candidate) {
    if (candidate.owner().startsWith(ClassNames.PACKAGE + ".")) {
      return String.join(
          "\n",
          scope
              .all(Binding.Member.class)
              .map(member -> member.source().tokens().code())
              .distinct()
              .toList());
    }
    return sources.of(candidate.owner()).orElse("");
  }
}
