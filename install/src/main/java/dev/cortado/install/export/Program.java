package dev.cortado.install.export;

import dev.cortado.kernel.JavaText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The pieces in order, with what each name means at that point.
 *
 * <p>A variable that is declared again with its type is assigned, and with another type is a new
 * one. A method or a type is bound when a statement first needs it, and again after it, or anything
 * that it uses, has been replaced: in a notebook, each call finds the latest version.
 */
final class Program {
  private static final Pattern WORD = Pattern.compile("\\p{javaJavaIdentifierPart}+");

  final List<Bound> steps = new ArrayList<>();
  final List<Symbol> symbols = new ArrayList<>();

  private final Map<Piece, Mentions> mentions;
  private final Facts facts;
  private final Set<String> words = new HashSet<>();
  private final Set<String> taken = new HashSet<>();
  private final Map<String, Symbol> variables = new TreeMap<>();
  private final Map<String, Map<String, Piece>> definitions = new LinkedHashMap<>();
  private final Map<String, Symbol> members = new HashMap<>();
  private final Set<Piece> written = new HashSet<>();

  Program(List<Piece> pieces, Map<Piece, Mentions> mentions, Facts facts) {
    this.mentions = mentions;
    this.facts = facts;
    pieces.forEach(
        piece -> WORD.matcher(piece.code).results().forEach(word -> words.add(word.group())));
    for (Piece piece : pieces) {
      if (piece.isMember()) {
        define(piece);
      } else if (piece.kind == Piece.Kind.COMMENT) {
        steps.add(new Bound(piece, new TreeMap<>(), List.of(), null));
      } else {
        run(piece);
      }
    }
    definitions.forEach(
        (key, overloads) -> {
          if (!written.containsAll(overloads.values())) {
            member(key);
          }
        });
  }

  private void define(Piece piece) {
    String key = key(piece.name, piece.kind == Piece.Kind.METHOD);
    definitions.computeIfAbsent(key, unused -> new LinkedHashMap<>()).put(piece.signature, piece);
    retire(members.get(key));
  }

  private void run(Piece piece) {
    NavigableMap<Integer, Symbol> names = bind(piece);
    List<Bound.SqlInput> inputs = new ArrayList<>();
    variables.forEach(
        (name, variable) -> {
          boolean isTable = facts.typeOf(variable.first()).hasRows();
          if (piece.sql.stream()
              .anyMatch(
                  sql ->
                      isTable
                          ? sql.names().stream().anyMatch(name::equalsIgnoreCase)
                          : sql.parameters().contains(name))) {
            inputs.add(new Bound.SqlInput(name, variable, isTable));
          }
        });
    Symbol variable = piece.kind == Piece.Kind.VARIABLE ? declare(piece) : null;
    Bound step = new Bound(piece, names, inputs, variable);
    if (variable != null) {
      names.put(piece.nameAt, variable);
      variable.declarations.add(step);
    }
    Set<String> inner = Objects.requireNonNull(mentions.get(piece)).declared;
    symbols.forEach(symbol -> symbol.shadowed |= inner.contains(symbol.name));
    steps.add(step);
  }

  private Symbol declare(Piece piece) {
    Symbol old = variables.get(piece.name);
    if (old != null
        && facts.known
        && facts.typeOf(old.first()).name().equals(facts.typeOf(piece).name())) {
      old.reassigned = true;
      return old;
    }
    retire(old);
    Symbol variable = newSymbol(piece);
    variables.put(piece.name, variable);
    return variable;
  }

  private NavigableMap<Integer, Symbol> bind(Piece piece) {
    NavigableMap<Integer, Symbol> names = new TreeMap<>();
    for (Mentions.Mention mention : Objects.requireNonNull(mentions.get(piece)).free) {
      Symbol symbol = mention.call() ? null : variables.get(mention.name());
      symbol = symbol != null ? symbol : member(key(mention.name(), mention.call()));
      if (symbol != null) {
        names.put(mention.at(), symbol);
        symbol.reassigned |= mention.assigned();
        symbol.captured |= mention.captured();
        symbol.usedByMember |= piece.isMember();
      }
    }
    return names;
  }

  private @Nullable Symbol member(String key) {
    Map<String, Piece> overloads = definitions.get(key);
    if (overloads == null || members.containsKey(key)) {
      return members.get(key);
    }
    Symbol symbol = newSymbol(overloads.values().iterator().next());
    members.put(key, symbol);
    for (Piece piece : overloads.values()) {
      NavigableMap<Integer, Symbol> names = bind(piece);
      names.put(piece.nameAt, symbol);
      if (piece.kind == Piece.Kind.TYPE) {
        // A constructor's name is in no tree.
        Pattern.compile("(?<![\\w$.])" + Pattern.quote(piece.name) + "\\s*[({]")
            .matcher(JavaText.mask(piece.code))
            .results()
            .forEach(found -> names.put(found.start(), symbol));
      }
      symbol.declarations.add(new Bound(piece, names, List.of(), symbol));
      written.add(piece);
    }
    return symbol;
  }

  /** Code that runs from here on gets new versions of this member, and of all that use it. */
  private void retire(@Nullable Symbol old) {
    if (old != null) {
      members.values().remove(old);
      members.values().stream().filter(member -> member.uses(old)).toList().forEach(this::retire);
    }
  }

  private Symbol newSymbol(Piece piece) {
    boolean method = piece.kind == Piece.Kind.METHOD;
    String name = piece.name;
    for (int version = 2;
        (version > 2 && words.contains(name))
            || (method && MainClass.OWN_METHODS.contains(name))
            || !taken.add(key(name, method));
        version++) {
      name = piece.name + version;
    }
    Symbol symbol = new Symbol(name, piece.kind);
    symbols.add(symbol);
    return symbol;
  }

  private static String key(String name, boolean method) {
    return method ? name + "(" : name;
  }
}
