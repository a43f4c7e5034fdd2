package dev.cortado.dataframe.internal.ops;

import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.lag;
import static org.apache.spark.sql.functions.last;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.max;
import static org.apache.spark.sql.functions.min;
import static org.apache.spark.sql.functions.row_number;
import static org.apache.spark.sql.functions.sum;
import static org.apache.spark.sql.functions.when;
import static org.apache.spark.sql.types.DataTypes.DoubleType;
import static org.apache.spark.sql.types.DataTypes.LongType;

import dev.cortado.dataframe.internal.base.FrameException;
import dev.cortado.dataframe.internal.base.Types;
import dev.cortado.dataframe.internal.catalyst.Aggregation;
import dev.cortado.dataframe.internal.catalyst.ColumnExpr;
import dev.cortado.dataframe.internal.catalyst.LogicalFrame;
import dev.cortado.dataframe.internal.catalyst.NamedColumn;
import dev.cortado.dataframe.internal.catalyst.Order;
import dev.cortado.dataframe.internal.catalyst.prefix.PrefixScan;
import dev.cortado.dataframe.internal.catalyst.prefix.Ranking;
import dev.cortado.dataframe.internal.catalyst.prefix.Running;
import dev.cortado.dataframe.internal.catalyst.prefix.Running.Extent;
import dev.cortado.dataframe.internal.catalyst.prefix.Running.Operation;
import dev.cortado.dataframe.internal.catalyst.prefix.Shift;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.expressions.Window;
import org.apache.spark.sql.expressions.WindowSpec;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.AtomicType;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.jspecify.annotations.Nullable;

/**
 * The calls that look along a table's rows, or along each of its groups.
 *
 * <p>Small data and groups use Spark's windows. Large ungrouped data uses scans, since a window
 * would move it all to one partition.
 *
 * @param dropsMissingKeys whether a row with a missing key is in no group, and so has no result
 */
public record WindowOps(LogicalFrame table, List<ColumnExpr> keys, boolean dropsMissingKeys) {
  /** The farthest that a scan looks, since that many values are held at the edge of a partition. */
  static final int MOST_BACK = 1_000_000;

  static final int MOST_AHEAD = 5_000;

  /** The whole table as one group. */
  public static WindowOps of(LogicalFrame table) {
    return new WindowOps(table, List.of(), false);
  }

  public WindowOps reversed() {
    return in(table.order().reversed());
  }

  WindowOps in(Order order) {
    return new WindowOps(table.with(order), keys, dropsMissingKeys);
  }

  boolean scans() {
    return keys.isEmpty() && !table.rows().isSmall();
  }

  public ColumnExpr cumsum(NamedColumn field) {
    ColumnExpr input =
        field.require(t -> Types.isArithmetic(t) || Types.isDuration(t), "cumsum", "numbers");
    DataType type = Arithmetic.widened(input.type());
    if (type instanceof DecimalType decimal) {
      type = DataTypes.createDecimalType(DecimalType.MAX_PRECISION(), decimal.scale());
    }
    return running(input.value().cast(type), input, type, Operation.SUM, functions::sum);
  }

  public ColumnExpr cumprod(NamedColumn field) {
    ColumnExpr input = field.requireNumbers("cumprod");
    Column value = input.value().cast(DoubleType);
    return running(value, input, DoubleType, Operation.PRODUCT, functions::product);
  }

  public ColumnExpr cummax(NamedColumn field) {
    ColumnExpr input = field.require(WindowOps::isOrdered, "cummax", "values that have an order");
    return running(input.value(), input, input.type(), Operation.MAX, functions::max);
  }

  public ColumnExpr cummin(NamedColumn field) {
    ColumnExpr input = field.require(WindowOps::isOrdered, "cummin", "values that have an order");
    return running(input.value(), input, input.type(), Operation.MIN, functions::min);
  }

  static boolean isOrdered(DataType type) {
    return Types.isVoid(type) || (type instanceof AtomicType && !(type instanceof BinaryType));
  }

  private ColumnExpr running(
      Column value,
      ColumnExpr input,
      DataType type,
      Operation operation,
      Function<Column, Column> total) {
    if (scans()) {
      return scan(value, input, type, new Running(operation, Extent.SO_FAR));
    }
    return window(
        type, false, rows -> when(value.isNotNull(), total.apply(value).over(soFar(rows))), input);
  }

  public ColumnExpr ffill(ColumnExpr input) {
    ColumnExpr filled =
        scans()
            ? scan(
                input.value(),
                input,
                input.type(),
                new Running(Operation.LAST, Extent.SO_FAR_FILLING))
            : window(
                input.type(), false, rows -> last(input.value(), true).over(soFar(rows)), input);
    return filled.withCategories(input.categories());
  }

  public ColumnExpr bfill(ColumnExpr input) {
    if (!scans()) {
      return reversed().ffill(input);
    }
    return scan(input.value(), input, input.type(), new Running(Operation.FIRST, Extent.REMAINING))
        .withCategories(input.categories());
  }

  public ColumnExpr shift(ColumnExpr input, int periods) {
    if (periods == 0) {
      return input;
    }
    if (!scans()) {
      return window(
              input.type(), periods < 0, rows -> lag(input.column(), periods).over(rows), input)
          .withCategories(input.categories());
    }
    if (Math.abs((long) periods) > MOST_BACK) {
      throw new FrameException(
          "On large data a shift reaches at most %,d rows, not %,d. Number the rows and merge on that."
              .formatted(MOST_BACK, Math.abs((long) periods)));
    }
    if (periods < -MOST_AHEAD) {
      return reversed().shift(input, -periods);
    }
    return scan(input.column(), input, input.type(), new Shift(periods))
        .withCategories(input.categories());
  }

  public ColumnExpr diff(NamedColumn field, int periods) {
    NamedColumn earlier = new NamedColumn(field.name(), shift(field.term(), periods));
    return Arithmetic.SUB.apply(table, field, earlier);
  }

  public ColumnExpr pctChange(NamedColumn field, int periods) {
    ColumnExpr input = field.requireNumbers("pctChange");
    ColumnExpr earlier = shift(input, periods);
    return table.derive(
        Arithmetic.divide(input.column(), earlier.column()).minus(1), input, earlier);
  }

  /** Each row's position, from 0. */
  public ColumnExpr position() {
    if (!scans()) {
      return window(LongType, false, rows -> row_number().over(rows).minus(1));
    }
    ColumnExpr number = countRows(Extent.SO_FAR);
    return table.derive(number.column().minus(1), number);
  }

  /** Each row's position, from 1, in the form that Spark can turn into a limit for each group. */
  ColumnExpr number() {
    return window(DataTypes.IntegerType, false, rows -> row_number().over(rows));
  }

  /** How many rows there are, on every row. */
  ColumnExpr size() {
    return scans() ? countRows(Extent.ALL) : transform(Aggregation.of("size", count(lit(1))));
  }

  private ColumnExpr countRows(Extent extent) {
    PrefixScan scan = new Running(Operation.SUM, extent);
    return ColumnExpr.scanned(table.rows(), table.derive(lit(1L)), table.order(), LongType, scan);
  }

  /** The sum, least or greatest of all values, on every row. */
  ColumnExpr overall(ColumnExpr input, Operation operation) {
    if (scans()) {
      return scan(input.value(), input, input.type(), new Running(operation, Extent.ALL));
    }
    Column value = input.value();
    Column function =
        switch (operation) {
          case SUM -> sum(value);
          case MIN -> min(value);
          case MAX -> max(value);
          default -> throw new IllegalArgumentException(operation.name());
        };
    return unorderedWindow(input.type(), function::over, input);
  }

  /** A reduction of each row's group, on every row. */
  public ColumnExpr transform(NamedColumn field, Reduction reduction) {
    if (reduction != Reduction.NUNIQUE) {
      return transform(reduction.of(field, this));
    }
    // Windows have no count(distinct).
    ColumnExpr rank = Ranks.of(this, field, Ranking.Method.DENSE, true, false);
    return unorderedWindow(
        LongType, group -> functions.coalesce(max(rank.column()).over(group), lit(0)), rank);
  }

  /** A measure of each row's group, on every row. */
  private ColumnExpr transform(Aggregation measure) {
    return unorderedWindow(
        measure.type(table.rows()),
        group -> measure.formula().apply(function -> function.over(group)),
        measure.inputs().toArray(ColumnExpr[]::new));
  }

  ColumnExpr scan(Column value, ColumnExpr input, DataType type, PrefixScan scan) {
    return ColumnExpr.scanned(table.rows(), table.derive(value, input), table.order(), type, scan);
  }

  /** A term from functions over each group's rows, in order. */
  ColumnExpr window(
      DataType type,
      boolean looksAhead,
      Function<WindowSpec, Column> expression,
      ColumnExpr... inputs) {
    return windowed(
        table.order(), looksAhead, type, sort -> expression.apply(groups().orderBy(sort)), inputs);
  }

  ColumnExpr unorderedWindow(
      DataType type, Function<WindowSpec, Column> expression, ColumnExpr... inputs) {
    return windowed(null, true, type, sort -> expression.apply(groups()), inputs);
  }

  private ColumnExpr windowed(
      @Nullable Order order,
      boolean looksAhead,
      DataType type,
      Function<Column[], Column> expression,
      ColumnExpr... inputs) {
    List<ColumnExpr> all = new ArrayList<>(keys);
    all.addAll(List.of(inputs));
    Function<Column[], Column> masked =
        dropsMissingKeys && !keys.isEmpty()
            ? sort -> when(Missing.allPresent(keys), expression.apply(sort))
            : expression;
    return ColumnExpr.windowed(table.rows(), all, order, looksAhead, type, masked);
  }

  WindowSpec groups() {
    return Window.partitionBy(keys.stream().map(ColumnExpr::value).toArray(Column[]::new));
  }

  private static WindowSpec soFar(WindowSpec rows) {
    return rows.rowsBetween(Window.unboundedPreceding(), Window.currentRow());
  }
}
