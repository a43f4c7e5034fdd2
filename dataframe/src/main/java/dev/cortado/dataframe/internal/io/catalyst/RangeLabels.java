package dev.cortado.dataframe.internal.io.catalyst;

import dev.cortado.dataframe.internal.io.catalyst.PandasMetadata.Range;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** The labels of pandas' RangeIndex, worked out from each row's place in its file. */
final class RangeLabels {
  /** Spark's reader fills a column of this name with that place. */
  static final String PLACE = ParquetFileFormat.ROW_INDEX_TEMPORARY_COLUMN_NAME();

  /** One for each file that has rows, in their order. */
  private final List<Optional<Range>> ranges = new ArrayList<>();

  void add(ParquetFooter file) {
    if (file.rows() > 0) {
      // Each file of a partitioned write has the range of the whole frame, which pandas too
      // ignores.
      ranges.add(Optional.ofNullable(file.range()).filter(range -> range.length() == file.rows()));
    }
  }

  /**
   * Null if there are no labels to keep. Among several files, numbers with no name mean nothing.
   */
  @Nullable String name() {
    return ranges.stream()
        .flatMap(Optional::stream)
        .filter(range -> ranges.size() == 1 ? !range.isDefault() : range.name() != null)
        .findFirst()
        .map(range -> Objects.requireNonNullElse(range.name(), "index"))
        .orElse(null);
  }

  /**
   * Whether the rows must pass through {@link #labelling}, since no expression knows their file.
   */
  boolean spanFiles() {
    return ranges.size() > 1 && name() != null;
  }

  /** The labels, from the column {@link #PLACE}. */
  Column of(Column place) {
    if (spanFiles()) {
      return place;
    }
    Range range = ranges.get(0).orElseThrow();
    return place.multiply(range.step()).plus(range.start());
  }

  /** For one pass over all rows, in order: replaces each row's place by its label. */
  UnaryOperator<InternalRow> labelling(StructType schema) {
    if (!spanFiles()) {
      return UnaryOperator.identity();
    }
    int column = schema.fieldIndex(PLACE);
    AtomicInteger file = new AtomicInteger(-1);
    return row -> {
      long place = row.getLong(column);
      Optional<Range> own = ranges.get(place == 0 ? file.incrementAndGet() : file.get());
      InternalRow labelled = row.copy();
      own.filter(range -> range.name() != null)
          .ifPresentOrElse(
              range -> labelled.setLong(column, range.start() + place * range.step()),
              () -> labelled.setNullAt(column));
      return labelled;
    };
  }
}
