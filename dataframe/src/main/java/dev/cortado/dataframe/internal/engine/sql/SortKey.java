package dev.cortado.dataframe.internal.engine.sql;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** A column that orders rows. */
record SortKey(String column, boolean descending, boolean nullsLast) {
  static SortKey ascending(String column) {
    return new SortKey(column, false, false);
  }

  /** An ORDER BY clause, or nothing if there are no keys. */
  static String clause(List<SortKey> keys) {
    return keys.isEmpty()
        ? ""
        : keys.stream().map(SortKey::sql).collect(joining(", ", " ORDER BY ", ""));
  }

  SortKey reversed() {
    return new SortKey(column, !descending, !nullsLast);
  }

  private String sql() {
    return column + (descending ? " DESC" : " ASC") + (nullsLast ? " NULLS LAST" : " NULLS FIRST");
  }
}
