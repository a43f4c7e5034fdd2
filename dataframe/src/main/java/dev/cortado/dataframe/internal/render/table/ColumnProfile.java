package dev.cortado.dataframe.internal.render.table;

import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.count_distinct;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.max;
import static org.apache.spark.sql.functions.max_by;
import static org.apache.spark.sql.functions.min;
import static org.apache.spark.sql.functions.min_by;

import dev.cortado.dataframe.internal.catalyst.Catalyst;
import dev.cortado.dataframe.internal.catalyst.Operator;
import dev.cortado.dataframe.internal.exec.QueryExecutor;
import dev.cortado.dataframe.internal.io.values.WrittenText;
import dev.cortado.dataframe.internal.model.Aggregation;
import dev.cortado.dataframe.internal.model.ColumnExpr;
import dev.cortado.dataframe.internal.model.Field;
import dev.cortado.dataframe.internal.model.LogicalFrame;
import dev.cortado.dataframe.internal.ops.Counts;
import dev.cortado.dataframe.internal.ops.Slices;
import dev.cortado.dataframe.internal.render.chart.Bin;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/**
 * One column at a glance. It has bins or the commonest values, and not both.
 *
 * @param distinct null for a type whose values Spark cannot compare, such as a map
 */
public record ColumnProfile(
    long rows,
    long missing,
    @Nullable Long distinct,
    @Nullable String least,
    @Nullable String greatest,
    List<Bin> bins,
    List<Frequency> commonest) {
  private static final int MOST_LISTED = 10;
  private static final int LONGEST_TEXT = 1000;

  /** A value and how many rows have it; {@code whole} is false if its text is cut. */
  public record Frequency(String value, boolean whole, long count) {}

  static boolean isOrderable(Field field) {
    return Catalyst.isOrderable(field.type());
  }

  static ColumnProfile of(LogicalFrame frame, Field field) {
    ColumnExpr expr = field.expr();
    Column value = expr.value();
    List<Aggregation> totals = new ArrayList<>();
    totals.add(Aggregation.of("rows", count(lit(1))));
    totals.add(Aggregation.of("present", count(value), expr));
    if (isOrderable(field)) {
      boolean bins = !expr.categories().isEmpty();
      totals.add(Aggregation.of("distinct", count_distinct(value), expr));
      totals.add(Aggregation.of("least", bins ? min_by(value, expr.sortable()) : min(value), expr));
      totals.add(
          Aggregation.of("greatest", bins ? max_by(value, expr.sortable()) : max(value), expr));
    }
    Row row = QueryExecutor.take(Operator.aggregate(frame, List.of(), totals), 1).get(0);
    long rows = row.getLong(0);
    long missing = rows - row.getLong(1);
    if (!isOrderable(field)) {
      return new ColumnProfile(rows, missing, null, null, null, List.of(), List.of());
    }
    ColumnKind kind = ColumnKind.of(field.type());
    long distinct = row.getLong(2);
    boolean spread =
        (kind == ColumnKind.NUMBER || kind == ColumnKind.TIME) && distinct > MOST_LISTED;
    List<Bin> histogram = spread ? Bin.of(frame, field) : List.of();
    return new ColumnProfile(
        rows,
        missing,
        distinct,
        StringUtils.abbreviate(text(field, row.get(3)), LONGEST_TEXT),
        StringUtils.abbreviate(text(field, row.get(4)), LONGEST_TEXT),
        histogram,
        histogram.isEmpty() ? commonest(frame, field) : List.of());
  }

  private static List<Frequency> commonest(LogicalFrame frame, Field field) {
    LogicalFrame counts = Counts.sorted(Counts.of(frame, List.of(field), true), 0, false);
    List<Frequency> found = new ArrayList<>();
    for (Row row : QueryExecutor.take(Slices.head(counts, MOST_LISTED), MOST_LISTED)) {
      String text = String.valueOf(text(field, row.get(0)));
      found.add(
          new Frequency(
              StringUtils.abbreviate(text, LONGEST_TEXT),
              text.length() <= LONGEST_TEXT,
              row.getLong(1)));
    }
    return found;
  }

  private static @Nullable String text(Field field, @Nullable Object value) {
    return new WrittenText(field.expr().zone()).of(value, field.type());
  }
}
