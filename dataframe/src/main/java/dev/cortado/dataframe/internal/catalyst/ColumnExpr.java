package dev.cortado.dataframe.internal.catalyst;

import static org.apache.spark.sql.functions.array_position;
import static org.apache.spark.sql.functions.lit;

import dev.cortado.dataframe.internal.base.Types;
import dev.cortado.dataframe.internal.catalyst.prefix.PrefixScan;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.AtLeastNNonNulls;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.IsNaN;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.MonotonicallyIncreasingID;
import org.apache.spark.sql.catalyst.expressions.NaNvl;
import org.apache.spark.sql.catalyst.expressions.Not;
import org.apache.spark.sql.catalyst.expressions.UserDefinedExpression;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.MetadataBuilder;
import org.jspecify.annotations.Nullable;

/**
 * One value for each of some rows, and how to compute it. It keeps those values on any subset of
 * the rows and in any order, which is how pandas' index would align them. Terms compare by
 * identity.
 */
public final class ColumnExpr {
  private static final String CATEGORIES = "cortado.categories";

  final RowSet home;
  final Attribute attribute;
  final List<ColumnExpr> inputs;
  final Recipe recipe;

  /** The length of the longest chain of terms that this one is computed from. */
  final int depth;

  ColumnExpr(RowSet home, Attribute attribute, List<ColumnExpr> operands, Recipe recipe) {
    List<ColumnExpr> all = new ArrayList<>(operands);
    Order order = recipe.order();
    if (order != null) {
      all.addAll(order.terms());
    }
    this.home = home;
    this.attribute = attribute;
    this.inputs = List.copyOf(all);
    this.recipe = recipe;
    this.depth = all.stream().mapToInt(input -> input.depth + 1).max().orElse(0);
  }

  /** A term computed row by row, from the {@link #column()}s of {@code inputs}. */
  public static ColumnExpr of(RowSet home, List<ColumnExpr> inputs, Column expression) {
    return all(home, inputs, List.of(expression)).get(0);
  }

  /** Like {@link #of}, for many expressions at the cost of one. */
  public static List<ColumnExpr> all(
      RowSet home, List<ColumnExpr> inputs, List<Column> expressions) {
    return Analysis.perRow(home, inputs, expressions);
  }

  /**
   * A term computed by window functions, which are given the sort columns of {@code order}.
   *
   * @param looksAhead whether a row's window may hold later rows
   */
  public static ColumnExpr windowed(
      RowSet home,
      List<ColumnExpr> inputs,
      @Nullable Order order,
      boolean looksAhead,
      DataType type,
      Function<Column[], Column> expression) {
    Recipe recipe =
        new Recipe.Windowed(sort -> expression.apply(sort).cast(type), order, looksAhead);
    return new ColumnExpr(home, unnamed(type), inputs, recipe);
  }

  /** A term computed by a scan along {@code input}, in {@code order}. */
  public static ColumnExpr scanned(
      RowSet home, ColumnExpr input, Order order, DataType type, PrefixScan scan) {
    return new ColumnExpr(home, unnamed(type), List.of(input), new Recipe.Scanned(scan, order));
  }

  /** Numbers that grow along {@code order}, with gaps. */
  public static ColumnExpr ordinal(RowSet home, Order order) {
    Recipe recipe = new Recipe.PerRow(new MonotonicallyIncreasingID(), order);
    return new ColumnExpr(home, unnamed(DataTypes.LongType), List.of(), recipe);
  }

  private static Attribute unnamed(DataType type) {
    return Catalyst.attribute("value", type, Metadata.empty());
  }

  public DataType type() {
    return attribute.dataType();
  }

  private Expression reference() {
    return recipe instanceof Recipe.PerRow perRow && perRow.expression() instanceof Literal constant
        ? constant
        : attribute;
  }

  /** The text that this term holds throughout, or the empty string if it is no such constant. */
  public String constantText() {
    return Types.isText(type()) && reference() instanceof Literal text ? text.toString() : "";
  }

  /** The values as they are stored. */
  public Column column() {
    return Catalyst.column(reference());
  }

  /** The values, with null for NaN. */
  public Column value() {
    return Catalyst.column(withoutNaN(reference()));
  }

  /** Whether the value is neither null nor NaN. File formats can push this test down. */
  public Column present() {
    Expression value = reference();
    Expression notNull = new IsNotNull(value);
    return Catalyst.column(mayBeNaN(value) ? new And(notNull, new Not(new IsNaN(value))) : notNull);
  }

  /** Whether {@code least} or more of the terms are {@link #present}. */
  public static Column atLeastPresent(int least, List<ColumnExpr> terms) {
    List<Expression> values = terms.stream().map(ColumnExpr::reference).toList();
    return Catalyst.column(new AtLeastNNonNulls(least, Catalyst.seq(values)));
  }

  /** The values in a form that sorts as they should. */
  public Column sortable() {
    List<String> labels = categories();
    return labels.isEmpty()
        ? Catalyst.column(withoutNaN(attribute))
        : array_position(lit(labels.toArray(String[]::new)), value());
  }

  /** The labels, in their order, if the values are bins; otherwise none. */
  public List<String> categories() {
    Metadata metadata = attribute.metadata();
    return metadata.contains(CATEGORIES) ? List.of(metadata.getStringArray(CATEGORIES)) : List.of();
  }

  /** The same values, sorting in the order of {@code labels}. */
  public ColumnExpr withCategories(List<String> labels) {
    if (labels.isEmpty()) {
      return this;
    }
    Metadata metadata =
        new MetadataBuilder().putStringArray(CATEGORIES, labels.toArray(String[]::new)).build();
    return new ColumnExpr(
        home,
        Catalyst.attribute(attribute.name(), type(), metadata),
        List.of(this),
        new Recipe.PerRow(attribute, null));
  }

  /** What the reader of a file had to say about this column, such as why it is text. */
  public @Nullable String note() {
    return attribute.metadata().contains(Types.NOTE)
        ? attribute.metadata().getString(Types.NOTE)
        : null;
  }

  /** Whether a lambda computes this term or one that it comes from, so that each use costs. */
  public boolean callsUserCode() {
    Set<ColumnExpr> seen = new HashSet<>();
    Deque<ColumnExpr> unseen = new ArrayDeque<>(List.of(this));
    for (ColumnExpr term = unseen.poll(); term != null; term = unseen.poll()) {
      if (term.recipe instanceof Recipe.PerRow row
          && Catalyst.contains(row.expression(), UserDefinedExpression.class::isInstance)) {
        return true;
      }
      term.inputs.stream().filter(seen::add).forEach(unseen::add);
    }
    return false;
  }

  static boolean mayBeNaN(Expression value) {
    return Types.isFloating(value.dataType());
  }

  static Expression withoutNaN(Expression value) {
    return mayBeNaN(value) ? new NaNvl(value, new Literal(null, value.dataType())) : value;
  }
}
