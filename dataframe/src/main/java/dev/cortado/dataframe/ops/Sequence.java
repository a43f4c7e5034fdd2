package dev.cortado.dataframe.ops;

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

import dev.cortado.dataframe.FrameException;
import dev.cortado.dataframe.plan.Field;
import dev.cortado.dataframe.plan.Measure;
import dev.cortado.dataframe.plan.Order;
import dev.cortado.dataframe.plan.Table;
import dev.cortado.dataframe.plan.Term;
import dev.cortado.dataframe.plan.Types;
import dev.cortado.dataframe.scan.Ranking;
import dev.cortado.dataframe.scan.Running;
import dev.cortado.dataframe.scan.Running.Extent;
import dev.cortado.dataframe.scan.Running.Operation;
import dev.cortado.dataframe.scan.Scan;
import dev.cortado.dataframe.scan.Shift;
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
public record Sequence(Table table, List<Term> keys, boolean dropsMissingKeys) {
  /** The farthest that a scan looks, since that many values are held at the edge of a partition. */
  static final int MOST_BACK = 1_000_000;

  static final int MOST_AHEAD = 5_000;

  /** The whole table as one group. */
  public static Sequence of(Table table) {
    return new Sequence(table, List.of(), false);
  }

  public Sequence reversed() {
    return in(table.order().reversed());
  }

  Sequence in(Order order) {
    return new Sequence(table.with(order), keys, dropsMissingKeys);
  }

  boolean scans() {
    return keys.isEmpty() && !table.rows().isSmall();
  }

  public Term cumsum(Field field) {
    Term input =
        field.require(t -> Types.isArithmetic(t) || Types.isDuration(t), "cumsum", "numbers");
    DataType type = Arithmetic.widened(input.type());
    if (type instanceof DecimalType decimal) {
      type = DataTypes.createDecimalType(DecimalType.MAX_PRECISION(), decimal.scale());
    }
    return running(input.value().cast(type), input, type, Operation.SUM, functions::sum);
  }

  public Term cumprod(Field field) {
    Term input = field.requireNumbers("cumprod");
    Column value = input.value().cast(DoubleType);
    return running(value, input, DoubleType, Operation.PRODUCT, functions::product);
  }

  public Term cummax(Field field) {
    Term input = field.require(Sequence::isOrdered, "cummax", "values that have an order");
    return running(input.value(), input, input.type(), Operation.MAX, functions::max);
  }

  public Term cummin(Field field) {
    Term input = field.require(Sequence::isOrdered, "cummin", "values that have an order");
    return running(input.value(), input, input.type(), Operation.MIN, functions::min);
  }

  static boolean isOrdered(DataType type) {
    return Types.isVoid(type) || (type instanceof AtomicType && !(type instanceof BinaryType));
  }

  private Term running(
      Column value,
      Term input,
      DataType type,
      Operation operation,
      Function<Column, Column> total) {
    if (scans()) {
      return scan(value, input, type, new Running(operation, Extent.SO_FAR));
    }
    return window(
        type, false, rows -> when(value.isNotNull(), total.apply(value).over(soFar(rows))), input);
  }

  public Term ffill(Term input) {
    Term filled =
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

  public Term bfill(Term input) {
    if (!scans()) {
      return reversed().ffill(input);
    }
    return scan(input.value(), input, input.type(), new Running(Operation.FIRST, Extent.REMAINING))
        .withCategories(input.categories());
  }

  public Term shift(Term input, int periods) {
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

  public Term diff(Field field, int periods) {
    Field earlier = new Field(field.name(), shift(field.term(), periods));
    return Arithmetic.SUB.apply(table, field, earlier);
  }

  public Term pctChange(Field field, int periods) {
    Term input = field.requireNumbers("pctChange");
    Term earlier = shift(input, periods);
    return table.derive(
        Arithmetic.divide(input.column(), earlier.column()).minus(1), input, earlier);
  }

  /** Each row's position, from 0. */
  public Term position() {
    if (!scans()) {
      return window(LongType, false, rows -> row_number().over(rows).minus(1));
    }
    Term number = countRows(Extent.SO_FAR);
    return table.derive(number.column().minus(1), number);
  }

  /** Each row's position, from 1, in the form that Spark can turn into a limit for each group. */
  Term number() {
    return window(DataTypes.IntegerType, false, rows -> row_number().over(rows));
  }

  /** How many rows there are, on every row. */
  Term size() {
    return scans() ? countRows(Extent.ALL) : transform(Measure.of("size", count(lit(1))));
  }

  private Term countRows(Extent extent) {
    Scan scan = new Running(Operation.SUM, extent);
    return Term.scanned(table.rows(), table.derive(lit(1L)), table.order(), LongType, scan);
  }

  /** The sum, least or greatest of all values, on every row. */
  Term overall(Term input, Operation operation) {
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
  public Term transform(Field field, Reduction reduction) {
    if (reduction != Reduction.NUNIQUE) {
      return transform(reduction.of(field, this));
    }
    // Windows have no count(distinct).
    Term rank = Ranks.of(this, field, Ranking.Method.DENSE, true, false);
    return unorderedWindow(
        LongType, group -> functions.coalesce(max(rank.column()).over(group), lit(0)), rank);
  }

  /** A measure of each row's group, on every row. */
  private Term transform(Measure measure) {
    return unorderedWindow(
        measure.type(table.rows()),
        group -> measure.formula().apply(function -> function.over(group)),
        measure.inputs().toArray(Term[]::new));
  }

  Term scan(Column value, Term input, DataType type, Scan scan) {
    return Term.scanned(table.rows(), table.derive(value, input), table.order(), type, scan);
  }

  /** A term from functions over each group's rows, in order. */
  Term window(
      DataType type, boolean looksAhead, Function<WindowSpec, Column> expression, Term... inputs) {
    return windowed(
        table.order(), looksAhead, type, sort -> expression.apply(groups().orderBy(sort)), inputs);
  }

  Term unorderedWindow(DataType type, Function<WindowSpec, Column> expression, Term... inputs) {
    return windowed(null, true, type, sort -> expression.apply(groups()), inputs);
  }

  private Term windowed(
      @Nullable Order order,
      boolean looksAhead,
      DataType type,
      Function<Column[], Column> expression,
      Term... inputs) {
    List<Term> all = new ArrayList<>(keys);
    all.addAll(List.of(inputs));
    Function<Column[], Column> masked =
        dropsMissingKeys && !keys.isEmpty()
            ? sort -> when(Missing.allPresent(keys), expression.apply(sort))
            : expression;
    return Term.windowed(table.rows(), all, order, looksAhead, type, masked);
  }

  WindowSpec groups() {
    return Window.partitionBy(keys.stream().map(Term::value).toArray(Column[]::new));
  }

  private static WindowSpec soFar(WindowSpec rows) {
    return rows.rowsBetween(Window.unboundedPreceding(), Window.currentRow());
  }
}
