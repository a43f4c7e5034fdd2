package dev.cortado.dataframe.internal.catalyst;

import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.classic.SparkSession;
import org.jspecify.annotations.Nullable;

/** A set of rows: all those of a source, or those of its parent that a selection keeps. */
public final class RowSet {
  /** The most rows that may be gathered in one partition to cut a slice from them. */
  public static final int MOST_SLICED = 100_000;

  /** How the rows are chosen. */
  sealed interface Selection {
    default List<ColumnExpr> inputs() {
      return List.of();
    }
  }

  /**
   * All rows of a plan.
   *
   * @param leftPlace for a join that can go through its left side once, that side's ordinal
   */
  record Source(Supplier<LogicalPlan> plan, @Nullable Attribute leftPlace) implements Selection {
    /** Whether, in this order, the rows that come from the start of the input are first. */
    boolean isReadIn(Order order) {
      if (leftPlace == null || order.keys().isEmpty()) {
        return leftPlace == null && order.equals(Order.NATURAL);
      }
      Order.Key first = order.keys().get(0);
      return first.term().attribute.equals(leftPlace) && !first.descending();
    }
  }

  record Matching(ColumnExpr condition) implements Selection {
    /** Whether the condition needs no column of its own. */
    boolean isInline() {
      return condition.recipe instanceof Recipe.PerRow perRow && perRow.order() == null;
    }

    @Override
    public List<ColumnExpr> inputs() {
      return isInline() ? condition.inputs : List.of(condition);
    }
  }

  record Slice(Order order, int from, int to, boolean ofLargeData) implements Selection {
    @Override
    public List<ColumnExpr> inputs() {
      return order.terms();
    }
  }

  /** The first {@code count} rows in natural order and any number of others. */
  record AtLeast(int count) implements Selection {}

  final SparkSession session;
  final @Nullable RowSet parent;
  final Selection selection;
  private final BooleanSupplier small;

  /** Set by {@code cache()}, on any thread. It changes the cost of later plans, not the result. */
  volatile Planner.@Nullable Stage cached;

  RowSet(SparkSession session, Source source, BooleanSupplier small) {
    this.session = session;
    this.parent = null;
    this.selection = source;
    this.small = small;
  }

  private RowSet(RowSet parent, Selection selection) {
    this.session = parent.session;
    this.parent = parent;
    this.selection = selection;
    this.small = selection instanceof Slice ? () -> true : parent.small;
  }

  public org.apache.spark.sql.SparkSession session() {
    return session;
  }

  /** Whether one partition is the quickest place for these rows. */
  public boolean isSmall() {
    return small.getAsBoolean();
  }

  /** The rows for which a boolean term is true. */
  public RowSet matching(ColumnExpr condition) {
    return new RowSet(this, new Matching(condition));
  }

  /** The rows at positions {@code from} up to {@code to}, which are gathered in one partition. */
  public RowSet slice(Order order, int from, int to) {
    return new RowSet(this, new Slice(order, from, to, !isSmall()));
  }

  /** Drops rows that cannot be among the first {@code count}, where that costs nothing. */
  public RowSet atLeast(Order order, int count) {
    return order.equals(Order.NATURAL) ? new RowSet(this, new AtLeast(count)) : this;
  }

  /** Whether these rows were selected, in any number of steps or none, from {@code other}. */
  public boolean comeFrom(RowSet other) {
    for (RowSet rows = this; rows != null; rows = rows.parent) {
      if (rows == other) {
        return true;
      }
    }
    return false;
  }
}
