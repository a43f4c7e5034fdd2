package dev.cortado.dataframe.internal.io.catalyst;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** The conversions of a table's columns, and of the values nested in them. */
final class Conversions {
  /** By the names that lead to a primitive value. */
  private final Map<List<String>, Conversion> byPath = new LinkedHashMap<>();

  /** Adds one file's column, and returns whether it agrees with the files before. */
  boolean add(ParquetFooter.FileColumn column) {
    List<List<String>> paths =
        leaves(List.of(column.raw().name()), column.raw().dataType()).toList();
    // A vector or a variant is one value to Spark, and needs no conversion.
    boolean aligned = paths.size() == column.leaves().size();
    for (int leaf = 0; leaf < paths.size(); leaf++) {
      Conversion own = aligned ? column.leaves().get(leaf) : Conversion.NONE;
      if (!byPath.computeIfAbsent(paths.get(leaf), path -> own).equals(own)) {
        return false;
      }
    }
    return true;
  }

  List<String> columnsThatLoseNanoseconds() {
    return byPath.entrySet().stream()
        .filter(leaf -> leaf.getValue().losesNanoseconds())
        .map(leaf -> leaf.getKey().get(0))
        .distinct()
        .toList();
  }

  boolean changes(StructField field) {
    return changes(List.of(field.name()), field.dataType());
  }

  Column apply(StructField field, Column raw) {
    return apply(List.of(field.name()), field.dataType(), raw);
  }

  private Column apply(List<String> path, DataType type, Column raw) {
    if (!changes(path, type)) {
      return raw;
    } else if (type instanceof StructType struct) {
      Column[] fields =
          Arrays.stream(struct.fields())
              .map(
                  field ->
                      apply(below(path, field.name()), field.dataType(), raw.getField(field.name()))
                          .as(field.name()))
              .toArray(Column[]::new);
      return functions.when(raw.isNotNull(), functions.struct(fields));
    } else if (type instanceof ArrayType array) {
      return functions.transform(
          raw, item -> apply(below(path, "item"), array.elementType(), item));
    } else if (type instanceof MapType map) {
      Column keyed =
          functions.transform_keys(
              raw, (key, value) -> apply(below(path, "key"), map.keyType(), key));
      return functions.transform_values(
          keyed, (key, value) -> apply(below(path, "value"), map.valueType(), value));
    }
    return requireNonNull(byPath.get(path)).apply(raw);
  }

  private boolean changes(List<String> path, DataType type) {
    return leaves(path, type)
        .anyMatch(leaf -> !byPath.getOrDefault(leaf, Conversion.NONE).equals(Conversion.NONE));
  }

  /** Depth first, which is also Parquet's order and Arrow's. */
  private static Stream<List<String>> leaves(List<String> path, DataType type) {
    if (type instanceof StructType struct) {
      return Arrays.stream(struct.fields())
          .flatMap(field -> leaves(below(path, field.name()), field.dataType()));
    } else if (type instanceof ArrayType array) {
      return leaves(below(path, "item"), array.elementType());
    } else if (type instanceof MapType map) {
      return Stream.concat(
          leaves(below(path, "key"), map.keyType()), leaves(below(path, "value"), map.valueType()));
    }
    return Stream.of(path);
  }

  private static List<String> below(List<String> path, String name) {
    return Stream.concat(path.stream(), Stream.of(name)).toList();
  }
}
