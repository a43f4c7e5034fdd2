package dev.cortado.dataframe;

import dev.cortado.dataframe.internal.catalyst.LogicalFrame;
import dev.cortado.dataframe.internal.catalyst.NamedColumn;
import dev.cortado.dataframe.internal.ops.Slices;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/**
 * The top left corner of a frame, for {@link Preview}. Notebooks have {@code head} and {@code
 * select}.
 */
public final class Corners {
  private Corners() {}

  /** The first columns of the first rows, to be collected at once. May run queries. */
  public static Dataset<Row> of(DataFrame frame, int rows, int columns) {
    LogicalFrame table = frame.table;
    List<NamedColumn> first = table.fields().subList(0, Math.min(columns, table.fields().size()));
    return Slices.head(table.with(first), rows).resultNow();
  }
}
