package dev.cortado.dataframe.internal.catalyst;

import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.Column;

/** The order of a table's rows: by some keys, and then by each row's place in its source. */
public record Order(List<Key> keys, Ties ties) {
  /** The source's own order: by partition, then by position in it. */
  public static final Order NATURAL = new Order(List.of(), Ties.FORWARD);

  /** How rows with equal keys are ordered. */
  public enum Ties {
    FORWARD,
    BACKWARD,
    /** No two rows have equal keys, as in the result of a group-by. */
    NONE
  }

  /** One sort key. */
  public record Key(ColumnExpr term, boolean descending, boolean missingLast) {
    public static Key of(ColumnExpr term, boolean ascending) {
      return new Key(term, !ascending, true);
    }

    Column column() {
      Column value = term.sortable();
      if (descending) {
        return missingLast ? value.desc_nulls_last() : value.desc_nulls_first();
      }
      return missingLast ? value.asc_nulls_last() : value.asc_nulls_first();
    }
  }

  /** Ascending by terms that together tell every row from the others. */
  public static Order unique(List<ColumnExpr> terms) {
    return terms.isEmpty()
        ? NATURAL
        : new Order(terms.stream().map(term -> Key.of(term, true)).toList(), Ties.NONE);
  }

  /** The order after a stable sort. */
  public Order sortedBy(List<Key> first) {
    List<Key> all = new ArrayList<>(first);
    keys.stream()
        .filter(key -> first.stream().noneMatch(earlier -> earlier.term() == key.term()))
        .forEach(all::add);
    return new Order(List.copyOf(all), ties);
  }

  public Order reversed() {
    return new Order(
        keys.stream().map(key -> new Key(key.term, !key.descending, !key.missingLast)).toList(),
        switch (ties) {
          case FORWARD -> Ties.BACKWARD;
          case BACKWARD -> Ties.FORWARD;
          case NONE -> Ties.NONE;
        });
  }

  List<ColumnExpr> terms() {
    return keys.stream().map(Key::term).toList();
  }
}
