package dev.cortado.install.export;

import java.util.List;
import java.util.NavigableMap;
import org.jspecify.annotations.Nullable;

/**
 * A piece whose names are settled.
 *
 * @param names what each name stands for, by its place in the code
 * @param inputs the variables that its SQL reads
 */
record Bound(
    Piece piece,
    NavigableMap<Integer, Symbol> names,
    List<SqlInput> inputs,
    @Nullable Symbol declares) {
  record SqlInput(String name, Symbol variable, boolean isTable) {}

  /** The code from a place on, with each symbol under its own name. */
  String code(int from) {
    String code = piece.code;
    StringBuilder renamed = new StringBuilder(code);
    names
        .tailMap(from, true)
        .descendingMap()
        .forEach(
            (at, symbol) -> {
              int end = at;
              while (end < code.length() && Character.isJavaIdentifierPart(code.charAt(end))) {
                end++;
              }
              renamed.replace(at, end, symbol.name);
            });
    return renamed.substring(from);
  }
}
