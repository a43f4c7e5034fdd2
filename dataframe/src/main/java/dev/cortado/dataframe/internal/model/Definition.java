package dev.cortado.dataframe.internal.model;

import java.util.function.Function;
import org.apache.spark.sql.Column;
import org.jspecify.annotations.Nullable;

/** How a column expression's values come from its inputs. */
public sealed interface Definition {
  /** The order that the values depend on, if any. */
  default @Nullable Order order() {
    return null;
  }

  /** Whether a row's value may change if later rows are left out. */
  default boolean needsAllRows() {
    return false;
  }

  /** A column of the source. */
  record Stored() implements Definition {}

  /** An analysed expression over one row. */
  record PerRow(Column expression, boolean callsUserCode) implements Definition {}

  /** Numbers that grow along an order, with gaps that differ from one query to the next. */
  record Ordinal(@Override Order order) implements Definition {
    @Override
    public boolean needsAllRows() {
      return true;
    }
  }

  /**
   * Window functions.
   *
   * @param expression is given the sort columns of the order; null if Spark has no such function
   * @param scan gives the same values with every partition working at once
   */
  record Windowed(
      @Nullable Function<Column[], Column> expression,
      @Override @Nullable Order order,
      @Override boolean needsAllRows,
      @Nullable Scan scan)
      implements Definition {}

  /**
   * The value that another frame has for the inputs, or null.
   *
   * @param table a key for each input, which together are distinct, and then the value
   * @param keysMayLack whether a key may be null, which then matches null
   */
  record Lookup(LogicalFrame table, boolean keysMayLack) implements Definition {}

  /** A prefix scan along an expression over the inputs. */
  record Scan(Column input, Order order, PrefixScan function, boolean paysOnSmallData) {}
}
