package dev.cortado.dataframe.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.cortado.dataframe.TestSpark;
import dev.cortado.dataframe.internal.base.FastPath;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** Runs a query with DuckDB and without, and says how much of it DuckDB ran. */
public final class Engines {
  /** Where a query ran. */
  public enum Share {
    NONE,
    PART,
    ALL,
    /** DuckDB began it, and gave it back to Spark. */
    FELL_BACK
  }

  private Engines() {}

  /** Requires the same rows from both; in one order if {@code ordered}. */
  public static Share agree(Supplier<Dataset<Row>> query, boolean ordered) {
    List<Row> wanted = TestSpark.with(FastPath.ALL, "false", () -> query.get().collectAsList());
    return TestSpark.natively(
        () -> {
          long finished = NativeLog.finished();
          long failed = NativeLog.failed();
          Dataset<Row> rows = query.get();
          requireSame(rows.collectAsList(), wanted, ordered);
          if (NativeLog.failed() > failed) {
            return Share.FELL_BACK;
          }
          if (rows.queryExecution().executedPlan() instanceof NativeExec) {
            return Share.ALL;
          }
          return NativeLog.finished() > finished ? Share.PART : Share.NONE;
        });
  }

  private static void requireSame(List<Row> found, List<Row> wanted, boolean ordered) {
    assertThat(found.size()).as("the number of rows").isEqualTo(wanted.size());
    List<Row> left = ordered ? found : sorted(found);
    List<Row> right = ordered ? wanted : sorted(wanted);
    for (int i = 0; i < left.size(); i++) {
      if (!isSame(left.get(i), right.get(i))) {
        throw new AssertionError("row %d is %s, not %s".formatted(i, left.get(i), right.get(i)));
      }
    }
  }

  private static List<Row> sorted(List<Row> rows) {
    return rows.stream()
        .map(
            row ->
                Map.entry(
                    asJava(row.toSeq()).stream().map(Engines::rounded).toList().toString(), row))
        .sorted(Map.Entry.comparingByKey())
        .map(Map.Entry::getValue)
        .toList();
  }

  private static String rounded(Object value) {
    return value instanceof Double number
        ? "" + number.floatValue()
        : value instanceof byte[] bytes ? Arrays.toString(bytes) : String.valueOf(value);
  }

  /** The last digits of a floating-point aggregate may differ. */
  private static boolean isSame(Row found, Row wanted) {
    return IntStream.range(0, wanted.size())
        .allMatch(
            i ->
                Objects.deepEquals(found.get(i), wanted.get(i))
                    || (found.get(i) instanceof Double one
                        && wanted.get(i) instanceof Double other
                        && Math.abs(one - other) <= 1e-8 * Math.max(1e-3, Math.abs(other))));
  }
}
