package dev.cortado.magics.assist;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** What the names in unfinished SQL can mean, from its text alone: analysing it might run a job. */
final class SqlScope {
  private static final Set<String> BEFORE_TABLE =
      Set.of("from", "join", "table", "into", "describe", "update");
  private static final Set<String> AFTER_FROM =
      Set.of("where", "group", "having", "order", "limit", "lateral", "window", "set", "select");
  private static final Set<String> JOINS =
      Set.of(
          "join", "inner", "left", "right", "full", "cross", "natural", "semi", "anti", "on",
          "using");
  private static final Set<String> BEFORE_ITEMS = Set.of("select", "distinct");
  private static final Set<String> BETWEEN_QUERIES = Set.of(";", "union", "intersect", "except");

  /** The time for looking into every table, each of which may be a call to a metastore. */
  private static final long ALL_TABLES_NANOS = 400_000_000;

  /** Some tokens, from one index up to another. */
  private record Span(int from, int to) {}

  private final SqlTokens tokens;
  private final Map<String, Supplier<List<KnownColumn>>> tables;
  private final Map<Span, List<KnownColumn>> results = new HashMap<>();

  /** The tables' names ignore case. */
  SqlScope(String sql, Map<String, Supplier<List<KnownColumn>>> tables) {
    this.tokens = new SqlTokens(sql);
    this.tables = tables;
  }

  /** The columns that the SQL gives. */
  List<KnownColumn> result() {
    return result(new Span(0, tokens.size()));
  }

  /** The given tables, with those that the SQL has defined by an offset. */
  Set<String> tablesAt(int offset) {
    return tables(indexAt(offset)).keySet();
  }

  boolean wantsTableAt(int offset) {
    int at = indexAt(offset);
    return tablePlaces(around(at).get(0)).contains(at);
  }

  /** What may follow a qualifier, which may be empty. With no table named yet, any may be meant. */
  List<KnownColumn> columnsAt(int offset, List<String> qualifier) {
    int at = indexAt(offset);
    List<KnownColumn> relations = new ArrayList<>();
    List<KnownColumn> aliases = new ArrayList<>();
    for (Span query : around(at)) {
      relations.addAll(relations(query));
      aliases.addAll(aliases(query, relations));
    }
    if (relations.isEmpty()) {
      long start = System.nanoTime();
      for (Map.Entry<String, Supplier<List<KnownColumn>>> table : tables(at).entrySet()) {
        if (System.nanoTime() - start < ALL_TABLES_NANOS) {
          List<KnownColumn> columns = table.getValue().get();
          relations.add(new KnownColumn(table.getKey(), () -> columns));
        }
      }
    }
    List<KnownColumn> names = new ArrayList<>(qualifier.isEmpty() ? List.of() : relations);
    names.addAll(columnsOf(relations));
    names.addAll(aliases);
    return KnownColumn.below(names, qualifier);
  }

  private int indexAt(int offset) {
    return (int) IntStream.range(0, tokens.size()).filter(at -> tokens.start(at) < offset).count();
  }

  /** The query or the parentheses that a token is in, and those around that. */
  private List<Span> around(int index) {
    List<Span> spans = new ArrayList<>();
    for (Span whole = new Span(0, tokens.size()); ; ) {
      int from = whole.from;
      int to = whole.to;
      int inner = -1;
      for (int at : top(whole)) {
        if (tokens.isAny(at, BETWEEN_QUERIES) && !tokens.is(at - 1, "*")) {
          from = at < index ? at + 1 : from;
          to = at > index ? Math.min(to, at) : to;
        }
        inner = at < index && index < tokens.after(at) ? at : inner;
      }
      spans.add(0, new Span(from, to));
      if (inner < 0) {
        return spans;
      }
      whole = inside(inner);
    }
  }

  /** The tokens where a table is due. The {@code from} of {@code extract} is no such place. */
  private List<Integer> tablePlaces(Span query) {
    List<Integer> places = new ArrayList<>();
    boolean isQuery = !tokens.is(query.from - 1, "(");
    boolean inFrom = false;
    for (int at : top(query)) {
      isQuery |= tokens.is(at, "select");
      inFrom = tokens.is(at, "from") || (inFrom && !tokens.isAny(at, AFTER_FROM));
      if (isQuery && (tokens.isAny(at, BEFORE_TABLE) || (inFrom && tokens.is(at, ",")))) {
        places.add(at + 1);
      }
    }
    return places;
  }

  /** The tables of a query, each as a struct under its alias or else its name. */
  private List<KnownColumn> relations(Span query) {
    List<KnownColumn> relations = new ArrayList<>();
    for (int place : tablePlaces(query)) {
      int at = place;
      while (tokens.is(at + 1, ".") && tokens.isName(at + 2)) {
        at += 2;
      }
      if (tokens.is(at, "(") || (tokens.isName(at) && !tokens.isAny(at, AFTER_FROM))) {
        Supplier<List<KnownColumn>> columns =
            tokens.is(at, "(")
                ? () -> result(inside(place))
                : tables(at).getOrDefault(tokens.name(at), List::of);
        int alias = tokens.after(at) + (tokens.is(tokens.after(at), "as") ? 1 : 0);
        boolean aliased =
            alias < query.to
                && tokens.isName(alias)
                && !tokens.isAny(alias, AFTER_FROM)
                && !tokens.isAny(alias, JOINS);
        relations.add(new KnownColumn(tokens.name(aliased ? alias : at), columns));
      }
    }
    return relations;
  }

  private static List<KnownColumn> columnsOf(List<KnownColumn> relations) {
    return relations.stream().flatMap(relation -> relation.fields().get().stream()).toList();
  }

  /** The columns that a query names anew, in its select list or a lateral view. */
  private List<KnownColumn> aliases(Span query, List<KnownColumn> relations) {
    List<KnownColumn> aliases = new ArrayList<>(selected(query, relations));
    for (int at : top(query)) {
      if (tokens.is(at, "lateral") && tokens.is(at + 3, "(")) {
        int name = tokens.after(at + 3) + (tokens.is(tokens.after(at + 3), "as") ? 1 : 2);
        if (tokens.isName(name)) {
          aliases.add(alias(name, tokens.endInside(at + 3) - 1, relations));
        }
      }
    }
    return aliases;
  }

  private List<KnownColumn> result(Span query) {
    List<KnownColumn> known = results.get(query);
    if (known == null) {
      results.put(query, List.of()); // Text that is no SQL may lead back here.
      Span first = around(query.from).get(0);
      known = KnownColumn.distinct(selected(first, relations(first)));
      results.put(query, known);
    }
    return known;
  }

  private List<KnownColumn> selected(Span query, List<KnownColumn> relations) {
    List<KnownColumn> columns = new ArrayList<>();
    boolean inList = false;
    for (int at : top(query)) {
      inList = tokens.is(at, "select") || (inList && !tokens.is(at, "from"));
      boolean endsItem = at + 1 == query.to || tokens.is(at + 1, ",") || tokens.is(at + 1, "from");
      if (inList && tokens.is(at, "*") && (endsItem || tokens.is(at + 1, "except"))) {
        List<String> path = tokens.is(at - 1, ".") ? tokens.path(at - 2) : List.of();
        columns.addAll(
            path.isEmpty() ? columnsOf(relations) : KnownColumn.below(all(relations), path));
      } else if (inList && endsItem && tokens.isName(at) && !tokens.is(at, "end")) {
        boolean follows = tokens.isName(at - 1) && !tokens.isAny(at - 1, BEFORE_ITEMS);
        columns.add(alias(at, tokens.is(at - 1, "as") ? at - 2 : follows ? at - 1 : at, relations));
      }
    }
    return columns;
  }

  private KnownColumn alias(int name, int value, List<KnownColumn> relations) {
    boolean exploded = tokens.is(value, ")") && tokens.is(value - 3, "explode");
    List<String> path = tokens.path(exploded ? value - 1 : value);
    List<KnownColumn> source = List.copyOf(relations);
    return new KnownColumn(
        tokens.name(name), () -> path.isEmpty() ? List.of() : KnownColumn.below(all(source), path));
  }

  private static List<KnownColumn> all(List<KnownColumn> relations) {
    List<KnownColumn> all = new ArrayList<>(relations);
    all.addAll(columnsOf(relations));
    return all;
  }

  /** The given tables, and each {@code name as query} that has ended before a token. */
  private Map<String, Supplier<List<KnownColumn>>> tables(int before) {
    Map<String, Supplier<List<KnownColumn>>> all = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    all.putAll(tables);
    for (int at = 1; at < before; at++) {
      boolean inParentheses = tokens.is(at + 1, "(");
      int first = at + (inParentheses ? 2 : 1);
      if (tokens.is(at, "as")
          && tokens.isName(at - 1)
          && (tokens.is(first, "select") || tokens.is(first, "with"))) {
        Span query = new Span(first, around(first).get(0).to);
        if (query.to <= before) {
          all.put(tokens.name(at - 1), () -> result(query));
        }
      }
    }
    return all;
  }

  private Span inside(int open) {
    return new Span(open + 1, tokens.endInside(open));
  }

  /** The tokens of a span that are not in parentheses. */
  private List<Integer> top(Span span) {
    return IntStream.iterate(span.from, at -> at < span.to, tokens::after).boxed().toList();
  }
}
