package dev.cortado.dataframe;

import static org.apache.spark.sql.functions.struct;

import dev.cortado.dataframe.display.DisplayOptions;
import dev.cortado.dataframe.display.Preview;
import dev.cortado.dataframe.ops.Casts;
import dev.cortado.dataframe.ops.Comparison;
import dev.cortado.dataframe.ops.Scalars;
import dev.cortado.dataframe.ops.Slices;
import dev.cortado.dataframe.ops.Summaries;
import dev.cortado.dataframe.plan.Field;
import dev.cortado.dataframe.plan.Order;
import dev.cortado.dataframe.plan.Table;
import dev.cortado.dataframe.plan.Term;
import dev.cortado.dataframe.plan.UserColumns;
import dev.cortado.dataframe.udf.Lambda1;
import dev.cortado.dataframe.udf.Udfs;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/**
 * A table with pandas' calls and pandas' answers, computed by Spark.
 *
 * <p>A frame never changes, and is safe on any thread. Each call gives a new one and runs no job
 * unless it says so. There is no index; rows keep their order until something sorts them. This
 * class chooses rows and columns, and inherits the other families of calls.
 */
public final class DataFrame extends FrameArithmetic {
  DataFrame(Table table) {
    super(table);
  }

  /** The first five rows. */
  public DataFrame head() {
    return head(5);
  }

  /** The first {@code n} rows or, if it is negative, all but the last. */
  public DataFrame head(int n) {
    return new DataFrame(Slices.head(table, n));
  }

  /** The last five rows. */
  public DataFrame tail() {
    return tail(5);
  }

  /** The last {@code n} rows or, if it is negative, all but the first. */
  public DataFrame tail(int n) {
    return new DataFrame(Slices.tail(table, n));
  }

  /** The rows from one position up to, but without, another. Negative ones count from the end. */
  public DataFrame iloc(long from, long to) {
    return new DataFrame(Slices.between(table, from, to));
  }

  /** Exactly {@code n} rows (or all, if there are fewer), at random and in random order. */
  public DataFrame sample(int n) {
    return sample(n, ThreadLocalRandom.current().nextLong());
  }

  /** Exactly {@code n} rows: the same for the same seed, data and partitions. */
  public DataFrame sample(int n, long seed) {
    return new DataFrame(Slices.sample(table, n, seed));
  }

  /** Exactly this fraction of the rows, at random; 1.0 shuffles them. */
  public DataFrame sample(double fraction) {
    return sample(fraction, ThreadLocalRandom.current().nextLong());
  }

  /** Exactly this fraction of the rows: the same for the same seed, data and partitions. */
  public DataFrame sample(double fraction, long seed) {
    return new DataFrame(Slices.sample(table, fraction, seed));
  }

  /** One column. */
  public Series get(String column) {
    return new Series(table, table.field(column));
  }

  /** A Spark Column as a Series of this frame, as in {@code get(log("fare")).mean()}. */
  public Series get(Column column) {
    return new Series(table, Operands.value(table, column));
  }

  /** These columns, in this order. */
  public DataFrame select(String... columns) {
    return select(List.of(columns));
  }

  /** Columns given as names, Series, Spark Columns or lists of those. */
  public DataFrame select(Object... columns) {
    return new DataFrame(table.with(Operands.columns(table, columns)));
  }

  /** The columns of these types: "number", "object", "bool", "datetime", "float64"... */
  public DataFrame selectDtypes(Object... types) {
    Predicate<DataType> wanted =
        Scalars.flatten(types).stream().map(Casts::family).reduce(type -> false, Predicate::or);
    return new DataFrame(
        table.with(table.fields().stream().filter(f -> wanted.test(f.type())).toList()));
  }

  /** Without these columns, which must exist. */
  public DataFrame drop(String... columns) {
    return drop(List.of(columns));
  }

  /** Without these columns, which must exist. */
  public DataFrame drop(List<String> columns) {
    return new DataFrame(table.with(table.fieldsExcept(columns)));
  }

  /** With one column, which must exist, under a new name. */
  public DataFrame rename(String old, String name) {
    return rename(Map.of(old, name));
  }

  /** With each column that is a key under its new name. */
  public DataFrame rename(Map<String, String> names) {
    names.keySet().forEach(table::field);
    return rename(old -> names.getOrDefault(old, old));
  }

  /** With every name changed by a function, as in {@code rename(String::toLowerCase)}. */
  public DataFrame rename(UnaryOperator<String> change) {
    return setColumns(columns().stream().map(change).toArray(String[]::new));
  }

  /** With all the columns named anew, by position. */
  public DataFrame setColumns(String... names) {
    if (names.length != table.fields().size()) {
      throw new FrameException(
          "setColumns needs a name for each of %s, but got %d.".formatted(columns(), names.length));
    }
    return new DataFrame(table.named(List.of(names)));
  }

  /** The rows for which a test holds, as in {@code filter(df.get("age").gt(30))}. */
  public DataFrame filter(Series test) {
    return new DataFrame(where(table, test));
  }

  /** The rows for which a Spark condition is true, as in {@code filter(col("age").gt(30))}. */
  public DataFrame filter(Column test) {
    return new DataFrame(where(table, test));
  }

  /** The rows that a function accepts: {@code filter(row -> row.getDouble("age") > 30)}. */
  public DataFrame filter(Lambda1<? super FrameRow, Boolean> test) {
    return filter(apply(test));
  }

  /**
   * The rows that meet a condition in SQL, such as {@code age > 30 and `home port` != 'S'}. As in
   * pandas, {@code & | ~} join tests, {@code 1 < x < 3} and {@code x in [1, 2]} work, and a test of
   * a missing value is false, so that {@code !=} and {@code not} keep the row.
   */
  public DataFrame query(String condition) {
    return filter(
        new Series(table, new Field(condition, new UserColumns(table).condition(condition))));
  }

  static Table where(Table table, Object test) {
    Field field = Operands.value(table, test);
    return table.with(table.rows().matching(Comparison.requireTest(field, "filter")));
  }

  /** Sorted by these columns, ascending. The sort is stable, and missing values come last. */
  public DataFrame sortValues(String... columns) {
    return sortValues(List.of(columns));
  }

  /**
   * Sorted by names, Series or Columns such as {@code desc("fare")}. Booleans after them say
   * whether to ascend, one for all or one for each: {@code sortValues("fare", false)}.
   */
  public DataFrame sortValues(Object... keys) {
    List<@Nullable Object> columns = Scalars.flatten(keys);
    List<@Nullable Object> ascending = columns.stream().filter(Boolean.class::isInstance).toList();
    columns.removeIf(Boolean.class::isInstance);
    if (columns.isEmpty() || (ascending.size() > 1 && ascending.size() != columns.size())) {
      throw new FrameException(
          "sortValues needs a column to sort by, and one direction for all columns or one for each.");
    }
    List<Order.Key> order = new ArrayList<>();
    for (Object column : columns) {
      Order.Key key =
          column instanceof Column spark
              ? new UserColumns(table).sortKey(spark)
              : Order.Key.of(Operands.column(table, column).term(), true);
      boolean descends =
          !ascending.isEmpty()
              && Boolean.FALSE.equals(ascending.get(order.size() % ascending.size()));
      order.add(descends ? Order.Key.of(key.term(), false) : key);
    }
    return new DataFrame(table.with(table.order().sortedBy(order)));
  }

  /** The {@code n} rows with the greatest values, greatest first; of ties, the first. */
  public DataFrame nlargest(int n, String... columns) {
    return sortValues(columns, false).head(Math.max(n, 0));
  }

  /** The {@code n} rows with the least values, least first; of ties, the first. */
  public DataFrame nsmallest(int n, String... columns) {
    return sortValues(columns, true).head(Math.max(n, 0));
  }

  /** With a column added or replaced: a Series, a Spark Column, or one value for all rows. */
  public DataFrame assign(String name, @Nullable Object values) {
    return new DataFrame(table.assign(name, Operands.value(table, values).term()));
  }

  /**
   * With a column made from this frame, for the middle of a chain: {@code d -> d.get("x").abs()}.
   */
  public DataFrame assign(String name, @Nullable Function<DataFrame, ?> values) {
    Object column = values == null ? null : values.apply(this);
    return assign(name, column);
  }

  /**
   * A function of each row, which runs on the executors: {@code apply(row -> row.getLong("n") *
   * 2)}.
   */
  public <R> Series apply(Lambda1<? super FrameRow, R> function) {
    FrameRow.Layout layout = FrameRow.Layout.of(table.fields());
    @SuppressWarnings("NullAway") // A null result is a missing value.
    Lambda1<Row, R> call = row -> FrameRow.call(function, layout, row);
    Column[] members = new Column[table.fields().size()];
    Arrays.setAll(members, i -> table.term(i).value().as("c" + i));
    Term result =
        Term.of(table.rows(), table.terms(), Udfs.ofRows(call, function).apply(struct(members)));
    return new Series(table, new Field("value", result));
  }

  /** Whether both have the same columns, types and rows, in the same order. Runs jobs. */
  @SuppressWarnings("NonOverridingEquals") // A hash table's equals(Object) must not run Spark jobs.
  public boolean equals(DataFrame other) {
    return Summaries.areEqual(table, other.table);
  }

  /** Has Spark keep this frame once it is computed, for it and for frames made from it. */
  public DataFrame cache() {
    table.cache();
    return new DataFrame(table);
  }

  /** Frees what {@link #cache} keeps. */
  public DataFrame unpersist() {
    table.unpersist();
    return new DataFrame(table);
  }

  /** This frame. */
  @Override
  public DataFrame toFrame() {
    return this;
  }

  /** The first rows as text. Runs a job. */
  @Override
  public String toString() {
    return Preview.of(this, new DisplayOptions()).toText();
  }
}
