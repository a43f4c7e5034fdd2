package dev.cortado.dataframe.internal.store;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.CatalystTypeConverters;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;
import scala.Function1;

/** Keeps rows whose types are known beforehand. One thread may use it. */
public final class StoredTableBuilder {
  private static final int CHUNK_VALUES = 100_000;
  private static final int CHUNK_BYTES = 4 << 20;

  private final StructType schema;
  private final StructField[] fields;
  private final Function1<Object, Object> toInternal;
  private final ByteStore store = new ByteStore();
  private final List<Chunk> chunks = new ArrayList<>();
  private final List<List<@Nullable Object>> open = new ArrayList<>();
  private int rows;
  private long textBytes;

  public StoredTableBuilder(StructType schema) {
    this.schema = schema;
    fields = schema.fields();
    toInternal = CatalystTypeConverters.createToCatalystConverter(schema);
    for (int column = 0; column < fields.length; column++) {
      open.add(new ArrayList<>());
    }
  }

  /** Adds a row of the values that users see. */
  public void add(Row row) {
    add((InternalRow) toInternal.apply(row));
  }

  /** Copies a row, which the caller may then reuse. */
  public void add(InternalRow row) {
    InternalRow copy = row.copy();
    for (int column = 0; column < fields.length; column++) {
      Object value = copy.isNullAt(column) ? null : copy.get(column, fields[column].dataType());
      open.get(column).add(value);
      textBytes +=
          value instanceof UTF8String text
              ? text.numBytes()
              : value instanceof byte[] bytes ? bytes.length : 0;
    }
    if (++rows * fields.length >= CHUNK_VALUES || textBytes >= CHUNK_BYTES) {
      endChunk();
    }
  }

  public StoredTable finish(String name) {
    if (rows > 0) {
      endChunk();
    }
    return new StoredTable(name, schema, chunks);
  }

  private void endChunk() {
    List<Segment.@Nullable Stored> columns = new ArrayList<>();
    for (int column = 0; column < fields.length; column++) {
      List<@Nullable Object> values = open.get(column);
      columns.add(
          values.stream().allMatch(Objects::isNull)
              ? null
              : Segment.ofValues(values, fields[column].dataType()).keepIn(store));
      values.clear();
    }
    chunks.add(new Chunk(rows, columns));
    rows = 0;
    textBytes = 0;
  }
}
