package dev.cortado.dataframe.internal.exec;

import java.util.Iterator;
import java.util.function.Function;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;

/** Compares the rows of two frames. */
public final class Equality {
  private Equality() {}

  /**
   * Whether two Datasets of one schema have equal rows in the same order. Runs both up to the first
   * difference; large ones reach the driver a partition at a time.
   */
  public static boolean haveSameRows(Dataset<?> a, Dataset<?> b) {
    Function<InternalRow, Row> external = Query.of(a).external();
    Iterator<InternalRow> these = QueryExecutor.iterateInternal(a);
    Iterator<InternalRow> those = QueryExecutor.iterateInternal(b);
    while (these.hasNext() && those.hasNext()) {
      InternalRow one = these.next();
      InternalRow other = those.next();
      // Equal values, such as 0.0 and -0.0, need not have equal bytes.
      if (!one.equals(other) && !external.apply(one).equals(external.apply(other))) {
        return false;
      }
    }
    return these.hasNext() == those.hasNext();
  }
}
