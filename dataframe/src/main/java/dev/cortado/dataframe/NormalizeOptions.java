package dev.cortado.dataframe;

import dev.cortado.dataframe.internal.base.FrameException;
import dev.cortado.dataframe.internal.base.Types;
import dev.cortado.dataframe.internal.model.LogicalFrame;
import dev.cortado.dataframe.internal.ops.Nesting;
import dev.cortado.dataframe.internal.ops.Scalars;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/** The keyword arguments of {@link DataFrames#jsonNormalize}. */
public final class NormalizeOptions {
  private List<String> recordPath = List.of();
  private final List<List<String>> meta = new ArrayList<>();
  private String separator = ".";

  NormalizeOptions() {}

  /** The keys that lead, in each object, to the list of objects that make the rows. */
  public NormalizeOptions recordPath(String... keys) {
    recordPath = List.of(keys);
    return this;
  }

  /**
   * The outer objects' values that go with each row: each a key, or a list of keys that leads to
   * it.
   */
  public NormalizeOptions meta(Object... paths) {
    for (Object path : paths) {
      meta.add(Scalars.flatten(path).stream().map(String::valueOf).toList());
    }
    return this;
  }

  /** What joins the keys in a column's name; by default, a dot. */
  public NormalizeOptions sep(String text) {
    separator = text;
    return this;
  }

  LogicalFrame normalize(SparkSession session, Object data) {
    Nesting nesting = new Nesting(separator);
    if (data instanceof Series text && Types.isText(text.field.type())) {
      return nesting.of(session, text.toList(), recordPath, meta);
    }
    if (!(data instanceof Tabular table)) {
      return nesting.of(session, data, recordPath, meta);
    }
    if (!recordPath.isEmpty() || !meta.isEmpty()) {
      throw new FrameException(
          "For a row for each item of a frame's lists, call explode(column) first.");
    }
    return nesting.flatten(
        data instanceof Series series && series.field.type() instanceof StructType
            ? series.frame.withValues(nesting.members(series.frame, series.field.expr()))
            : table.toFrame().frame);
  }
}
