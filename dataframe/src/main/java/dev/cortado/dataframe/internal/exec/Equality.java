package dev.cortado.dataframe.internal.exec;

import dev.cortado.dataframe.internal.base.Types;
import java.util.Arrays;
import java.util.Iterator;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;

/** Compares the rows of two frames. */
public final class Equality {
  private Equality() {}

  /**
   * Whether two Datasets of one schema, with no -0.0 in a column, have equal rows in the same
   * order. Large ones are compared by fingerprints, which for a billion rows that differ agree with
   * a chance below one in a billion.
   */
  public static boolean haveSameRows(Dataset<?> a, Dataset<?> b) {
    if (!Query.of(a).isSmall() || !Query.of(b).isSmall()) {
      long point = ThreadLocalRandom.current().nextLong(2, Fingerprint.PRIME);
      boolean same = Fingerprint.of(Query.of(a), point).equals(Fingerprint.of(Query.of(b), point));
      if (same || Arrays.stream(a.schema().fields()).noneMatch(Equality::hasSeveralForms)) {
        return same;
      }
    }
    return compare(a, b);
  }

  private static boolean hasSeveralForms(StructField column) {
    return !Types.isFloating(column.dataType())
        && column.dataType().existsRecursively(t -> Types.isFloating(t) || t instanceof MapType);
  }

  /** Runs both up to the first difference. Large ones reach the driver a partition at a time. */
  private static boolean compare(Dataset<?> a, Dataset<?> b) {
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
