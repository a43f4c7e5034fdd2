package dev.cortado.dataframe.internal.udf;

import dev.cortado.common.Spelling;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Makes records of rows, matching components to columns by name. Safe for any thread. */
final class RecordReader {
  /** Where each component stands in rows of one schema, and how it is converted. */
  private record Layout(StructType schema, List<Integer> positions, List<Converter> converters) {}

  private final Class<?> type;
  private final RecordType record;
  private volatile @Nullable Layout latest;

  RecordReader(Class<?> type) {
    this.type = type;
    this.record = RecordType.of(type);
  }

  Object read(Object value) {
    if (!(value instanceof Row row)) {
      throw new Misfit(value, type);
    }
    return read(row, row.schema());
  }

  Object read(Row row, StructType schema) {
    Layout layout = layout(schema);
    @Nullable Object[] values = new Object[layout.positions().size()];
    for (int i = 0; i < values.length; i++) {
      int position = layout.positions().get(i);
      try {
        values[i] = layout.converters().get(i).convert(row.get(position));
      } catch (Misfit e) {
        throw new Misfit("in \"" + schema.apply(position).name() + "\", " + e.getMessage());
      }
    }
    return record.create(values);
  }

  /** Throws unless every component has a column. */
  void check(StructType schema) {
    layout(schema);
  }

  @SuppressWarnings("ReferenceEquality") // The rows of a column share one schema object.
  private Layout layout(StructType schema) {
    Layout layout = latest;
    if (layout == null || layout.schema() != schema) {
      List<String> columns = List.of(schema.fieldNames());
      layout =
          new Layout(
              schema,
              record.components().stream().map(part -> position(part.name(), columns)).toList(),
              record.components().stream().map(part -> ToJava.to(part.type())).toList());
      latest = layout;
    }
    return layout;
  }

  /** The column of that very name or else, as billLength finds "Bill length", of like letters. */
  private int position(String component, List<String> columns) {
    boolean exact = columns.contains(component);
    List<Integer> found =
        IntStream.range(0, columns.size())
            .filter(
                i ->
                    exact
                        ? columns.get(i).equals(component)
                        : letters(columns.get(i)).equals(letters(component)))
            .boxed()
            .toList();
    if (found.size() == 1) {
      return found.get(0);
    }
    String name = type.getSimpleName() + "." + component;
    if (found.isEmpty()) {
      String advice = Spelling.advice(component, columns);
      throw new Misfit("there is no column for " + name + ". " + advice);
    }
    throw new Misfit(
        "%s could be any of the columns %s. Rename or drop all but one"
            .formatted(name, found.stream().map(columns::get).toList()));
  }

  private static String letters(String name) {
    return name.replaceAll("[^\\p{L}\\p{N}]", "").toLowerCase(Locale.ROOT);
  }
}
