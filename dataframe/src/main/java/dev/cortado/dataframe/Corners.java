package dev.cortado.dataframe;

import dev.cortado.dataframe.ops.Slices;
import dev.cortado.dataframe.plan.Field;
import dev.cortado.dataframe.plan.Table;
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
    Table table = frame.table;
    List<Field> first = table.fields().subList(0, Math.min(columns, table.fields().size()));
    return Slices.head(table.with(first), rows).resultNow();
  }
}
