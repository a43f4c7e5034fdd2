package dev.cortado.magics.assist;

import dev.cortado.magics.Frames;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;

/**
 * A column that Tab can offer.
 *
 * @param fields a struct's, or those of an array's structs; a frame makes a plan to know them
 */
record KnownColumn(String name, Supplier<List<KnownColumn>> fields) {
  static KnownColumn named(String name) {
    return new KnownColumn(name, List::of);
  }

  /** The columns of a Dataset or a DataFrame. */
  static List<KnownColumn> ofFrame(Object rows) {
    return Frames.columns(rows).stream()
        .map(
            name ->
                new KnownColumn(
                    name, () -> below(of(Frames.asDataset(rows).schema()), List.of(name))))
        .toList();
  }

  static List<KnownColumn> of(DataType type) {
    if (type instanceof StructType struct) {
      return Arrays.stream(struct.fields())
          .map(field -> new KnownColumn(field.name(), () -> of(field.dataType())))
          .toList();
    }
    return type instanceof ArrayType array ? of(array.elementType()) : List.of();
  }

  /** What may follow {@code a.b.}; the columns themselves if the path is empty. */
  static List<KnownColumn> below(List<KnownColumn> columns, List<String> path) {
    List<KnownColumn> level = columns;
    for (String step : path) {
      Optional<KnownColumn> next =
          level.stream().filter(column -> column.name.equalsIgnoreCase(step)).findFirst();
      level = next.map(column -> column.fields.get()).orElse(List.of());
    }
    return level;
  }

  /** A new column that holds what is at a path. */
  static KnownColumn alias(String name, List<KnownColumn> columns, List<String> path) {
    List<KnownColumn> source = List.copyOf(columns);
    return path.isEmpty() ? named(name) : new KnownColumn(name, () -> below(source, path));
  }

  /** The first of each name, so that joining a table to itself does not double the list. */
  static List<KnownColumn> distinct(List<KnownColumn> columns) {
    Set<String> seen = new HashSet<>();
    return columns.stream().filter(column -> seen.add(column.name)).toList();
  }

  static List<String> names(List<KnownColumn> columns) {
    return columns.stream().map(KnownColumn::name).toList();
  }
}
