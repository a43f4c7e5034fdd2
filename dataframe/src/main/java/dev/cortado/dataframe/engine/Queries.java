package dev.cortado.dataframe.engine;

import java.util.Iterator;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/**
 * Runs a Dataset and brings its rows to the driver, by the path that suits its size.
 *
 * <p>Dates and times in the rows are {@code java.time} values, whatever the session's settings.
 */
public final class Queries {
  /** The session setting for the most input bytes that count as small; 0 turns that path off. */
  public static final String SMALL_DATA_BYTES = "spark.cortado.smallData.maxBytes";

  private Queries() {}

  /** All rows, in the Dataset's order. Runs the query; the whole result reaches the driver. */
  public static List<Row> collect(Dataset<?> dataset) {
    return new Query(dataset).collect();
  }

  /** All rows, in order. Runs the query; large results reach the driver a partition at a time. */
  public static Iterator<Row> iterate(Dataset<?> dataset) {
    return new Query(dataset).iterate();
  }

  /** The first rows. Runs as little of the query as it can. */
  public static List<Row> take(Dataset<?> dataset, int rows) {
    return new Query(dataset).limit(rows).collect();
  }

  /** The first columns of the first rows. The other columns are not computed. */
  public static List<Row> take(Dataset<?> dataset, int rows, int columns) {
    return new Query(dataset).firstColumns(columns).limit(rows).collect();
  }

  /** Whether the Dataset's inputs are small enough for one partition. Runs nothing. */
  public static boolean isSmall(Dataset<?> dataset) {
    return new Query(dataset).isSmall();
  }
}
