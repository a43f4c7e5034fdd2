package dev.cortado.dataframe.internal.catalyst;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The steps that lead to some terms on some rows, from the source or from a cached stage. */
final class Schedule {
  /** One step of a plan. */
  sealed interface Step {
    List<ColumnExpr> inputs();
  }

  record Select(RowSet.Selection selection) implements Step {
    @Override
    public List<ColumnExpr> inputs() {
      return selection.inputs();
    }
  }

  /** Terms with one kind of recipe and one order, none of which depends on another. */
  record Compute(List<ColumnExpr> terms) implements Step {
    @Override
    public List<ColumnExpr> inputs() {
      return terms.stream().flatMap(term -> term.inputs.stream()).toList();
    }
  }

  private record Batch(int depth, Class<?> kind, @Nullable Order order) {}

  final Planner.Stage start;
  private final RowSet origin;
  private final boolean startsFromCache;
  final List<Step> steps = new ArrayList<>();
  private final Map<ColumnExpr, Integer> lastUse = new HashMap<>();

  static Schedule of(RowSet rows, List<ColumnExpr> wanted) {
    List<RowSet> chain = new ArrayList<>();
    List<ColumnExpr> roots = new ArrayList<>(wanted);
    for (RowSet node = rows; node != null; node = node.parent) {
      chain.add(0, node);
      Planner.Stage cached = node.cached;
      if (cached != null) {
        Set<ColumnExpr> needed = closure(roots, Set.copyOf(cached.terms()));
        RowSet cachedRows = node;
        if (needed.stream()
            .allMatch(term -> cached.terms().contains(term) || canFollow(term, cachedRows))) {
          return new Schedule(cached, true, chain, needed, wanted);
        }
      }
      roots.addAll(node.selection.inputs());
    }
    Set<ColumnExpr> needed = closure(roots, Set.of());
    List<ColumnExpr> stored =
        needed.stream().filter(term -> term.recipe instanceof Recipe.Stored).toList();
    RowSet.Source source = (RowSet.Source) chain.get(0).selection;
    Planner.Stage start = new Planner.Stage(source.plan().get(), stored, null, Order.NATURAL);
    return new Schedule(start, false, chain, needed, wanted);
  }

  private Schedule(
      Planner.Stage start,
      boolean startsFromCache,
      List<RowSet> chain,
      Set<ColumnExpr> needed,
      List<ColumnExpr> wanted) {
    this.start = start;
    this.startsFromCache = startsFromCache;
    this.origin = chain.get(0);
    Set<ColumnExpr> given = Set.copyOf(start.terms());
    Set<RowSet> homes = Set.copyOf(chain);
    Map<RowSet, Map<Batch, List<ColumnExpr>>> batches = new HashMap<>();
    needed.stream()
        .filter(term -> !given.contains(term))
        .sorted(Comparator.comparingInt(term -> term.depth))
        .forEach(
            term ->
                batches
                    .computeIfAbsent(
                        homes.contains(term.home) ? term.home : chain.get(0),
                        home -> new LinkedHashMap<>())
                    .computeIfAbsent(
                        new Batch(term.depth, term.recipe.getClass(), term.recipe.order()),
                        batch -> new ArrayList<>())
                    .add(term));
    for (RowSet node : chain) {
      if (node != chain.get(0)) {
        steps.add(new Select(node.selection));
      }
      batches.getOrDefault(node, Map.of()).values().forEach(terms -> steps.add(new Compute(terms)));
    }
    for (int i = 0; i < steps.size(); i++) {
      for (ColumnExpr input : steps.get(i).inputs()) {
        lastUse.put(input, i);
      }
    }
    wanted.forEach(term -> lastUse.put(term, steps.size()));
  }

  boolean startsFromCache() {
    return startsFromCache;
  }

  /** Where the steps start, unless that is a cache. */
  RowSet.Source source() {
    return (RowSet.Source) origin.selection;
  }

  /** Whether step number {@code step} and all later ones only keep the first rows in an order. */
  boolean onlyCutsFollow(int step, Order order) {
    return steps.subList(step, steps.size()).stream()
        .allMatch(
            later ->
                later instanceof Select select
                    && select.selection() instanceof RowSet.Slice slice
                    && slice.from() == 0
                    && slice.order().equals(order));
  }

  /** Whether step number {@code step}, a later one or the result uses the term. */
  boolean isUsedFrom(int step, ColumnExpr term) {
    return lastUse.getOrDefault(term, -1) >= step;
  }

  /** Whether a term that is not in the cache of {@code rows} can be computed from it. */
  private static boolean canFollow(ColumnExpr term, RowSet rows) {
    if (term.recipe instanceof Recipe.PerRow perRow && perRow.order() == null) {
      return true;
    }
    return !(term.recipe instanceof Recipe.Stored) && term.home.comeFrom(rows);
  }

  private static Set<ColumnExpr> closure(List<ColumnExpr> roots, Set<ColumnExpr> given) {
    Set<ColumnExpr> found = new LinkedHashSet<>();
    Deque<ColumnExpr> open = new ArrayDeque<>(roots);
    while (!open.isEmpty()) {
      ColumnExpr term = open.remove();
      if (found.add(term) && !given.contains(term)) {
        open.addAll(term.inputs);
      }
    }
    return found;
  }
}
