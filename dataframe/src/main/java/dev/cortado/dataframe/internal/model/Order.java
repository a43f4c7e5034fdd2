package dev.cortado.dataframe.internal.model;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;

/** The order of a frame's rows: by some keys, and then by each row's place in its source. */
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

  /**
   * One sort key.
   *
   * @param asInSql whether NaN is the greatest number and bins sort as text, as they do in Spark
   */
  public record Key(ColumnExpr expr, boolean descending, boolean missingLast, boolean asInSql) {
    public static Key of(ColumnExpr expr, boolean ascending) {
      return new Key(expr, !ascending, true, false);
    }

    public Column column() {
      Column value = asInSql ? expr.attribute() : expr.sortable();
      if (descending) {
        return missingLast ? value.desc_nulls_last() : value.desc_nulls_first();
      }
      return missingLast ? value.asc_nulls_last() : value.asc_nulls_first();
    }

    /** The same direction, along other values. */
    public Key on(ColumnExpr other) {
      return new Key(other, descending, missingLast, asInSql);
    }
  }

  /** Ascending by columns that together tell every row from the others. */
  public static Order unique(List<ColumnExpr> exprs) {
    return exprs.isEmpty()
        ? NATURAL
        : new Order(exprs.stream().map(expr -> Key.of(expr, true)).toList(), Ties.NONE);
  }

  /** The order after a stable sort. */
  public Order sortedBy(List<Key> first) {
    Map<List<Object>, Key> all = new LinkedHashMap<>();
    Stream.concat(first.stream(), keys.stream())
        .forEach(key -> all.putIfAbsent(List.of(key.expr, key.asInSql), key));
    return new Order(List.copyOf(all.values()), ties);
  }

  public Order reversed() {
    return new Order(
        keys.stream()
            .map(key -> new Key(key.expr, !key.descending, !key.missingLast, key.asInSql))
            .toList(),
        switch (ties) {
          case FORWARD -> Ties.BACKWARD;
          case BACKWARD -> Ties.FORWARD;
          case NONE -> Ties.NONE;
        });
  }

  public List<ColumnExpr> exprs() {
    return keys.stream().map(Key::expr).toList();
  }
}
