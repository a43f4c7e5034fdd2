package dev.cortado.dataframe.plan;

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
    List<Term> inputs();
  }

  record Select(Rows.Selection selection) implements Step {
    @Override
    public List<Term> inputs() {
      return selection.inputs();
    }
  }

  /** Terms with one kind of recipe and one order, none of which depends on another. */
  record Compute(List<Term> terms) implements Step {
    @Override
    public List<Term> inputs() {
      return terms.stream().flatMap(term -> term.inputs.stream()).toList();
    }
  }

  private record Batch(int depth, Class<?> kind, @Nullable Order order) {}

  final Planner.Stage start;
  private final Rows origin;
  private final boolean startsFromCache;
  final List<Step> steps = new ArrayList<>();
  private final Map<Term, Integer> lastUse = new HashMap<>();

  static Schedule of(Rows rows, List<Term> wanted) {
    List<Rows> chain = new ArrayList<>();
    List<Term> roots = new ArrayList<>(wanted);
    for (Rows node = rows; node != null; node = node.parent) {
      chain.add(0, node);
      Planner.Stage cached = node.cached;
      if (cached != null) {
        Set<Term> needed = closure(roots, Set.copyOf(cached.terms()));
        Rows cachedRows = node;
        if (needed.stream()
            .allMatch(term -> cached.terms().contains(term) || canFollow(term, cachedRows))) {
          return new Schedule(cached, true, chain, needed, wanted);
        }
      }
      roots.addAll(node.selection.inputs());
    }
    Set<Term> needed = closure(roots, Set.of());
    List<Term> stored =
        needed.stream().filter(term -> term.recipe instanceof Recipe.Stored).toList();
    Rows.Source source = (Rows.Source) chain.get(0).selection;
    Planner.Stage start = new Planner.Stage(source.plan().get(), stored, null, Order.NATURAL);
    return new Schedule(start, false, chain, needed, wanted);
  }

  private Schedule(
      Planner.Stage start,
      boolean startsFromCache,
      List<Rows> chain,
      Set<Term> needed,
      List<Term> wanted) {
    this.start = start;
    this.startsFromCache = startsFromCache;
    this.origin = chain.get(0);
    Set<Term> given = Set.copyOf(start.terms());
    Set<Rows> homes = Set.copyOf(chain);
    Map<Rows, Map<Batch, List<Term>>> batches = new HashMap<>();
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
    for (Rows node : chain) {
      if (node != chain.get(0)) {
        steps.add(new Select(node.selection));
      }
      batches.getOrDefault(node, Map.of()).values().forEach(terms -> steps.add(new Compute(terms)));
    }
    for (int i = 0; i < steps.size(); i++) {
      for (Term input : steps.get(i).inputs()) {
        lastUse.put(input, i);
      }
    }
    wanted.forEach(term -> lastUse.put(term, steps.size()));
  }

  boolean startsFromCache() {
    return startsFromCache;
  }

  /** Where the steps start, unless that is a cache. */
  Rows.Source source() {
    return (Rows.Source) origin.selection;
  }

  /** Whether step number {@code step} and all later ones only keep the first rows in an order. */
  boolean onlyCutsFollow(int step, Order order) {
    return steps.subList(step, steps.size()).stream()
        .allMatch(
            later ->
                later instanceof Select select
                    && select.selection() instanceof Rows.Slice slice
                    && slice.from() == 0
                    && slice.order().equals(order));
  }

  /** Whether step number {@code step}, a later one or the result uses the term. */
  boolean isUsedFrom(int step, Term term) {
    return lastUse.getOrDefault(term, -1) >= step;
  }

  /** Whether a term that is not in the cache of {@code rows} can be computed from it. */
  private static boolean canFollow(Term term, Rows rows) {
    if (term.recipe instanceof Recipe.PerRow perRow && perRow.order() == null) {
      return true;
    }
    return !(term.recipe instanceof Recipe.Stored) && term.home.comeFrom(rows);
  }

  private static Set<Term> closure(List<Term> roots, Set<Term> given) {
    Set<Term> found = new LinkedHashSet<>();
    Deque<Term> open = new ArrayDeque<>(roots);
    while (!open.isEmpty()) {
      Term term = open.remove();
      if (found.add(term) && !given.contains(term)) {
        open.addAll(term.inputs);
      }
    }
    return found;
  }
}
