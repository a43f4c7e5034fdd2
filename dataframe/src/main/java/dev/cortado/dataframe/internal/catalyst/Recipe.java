package dev.cortado.dataframe.internal.catalyst;

import dev.cortado.dataframe.internal.catalyst.prefix.PrefixScan;
import java.util.function.Function;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.jspecify.annotations.Nullable;

/** How a term's values come from its inputs. */
sealed interface Recipe {
  /** The order that the values depend on, if any. */
  default @Nullable Order order() {
    return null;
  }

  /** Whether a row's value may change if later rows are left out, or lie in other partitions. */
  default boolean needsAllRows() {
    return order() != null;
  }

  /** A column of the source. */
  record Stored() implements Recipe {}

  /** An analysed expression over one row; with an order, it sees the rows in that order. */
  record PerRow(Expression expression, @Override @Nullable Order order) implements Recipe {}

  /** A window expression, made from the sort columns of the order. */
  record Windowed(
      Function<Column[], Column> expression,
      @Override @Nullable Order order,
      @Override boolean needsAllRows)
      implements Recipe {}

  /** A scan along the one input, with every partition working at once. */
  record Scanned(PrefixScan scan, @Override Order order) implements Recipe {
    @Override
    public boolean needsAllRows() {
      return scan.lookahead() > 0;
    }
  }
}
