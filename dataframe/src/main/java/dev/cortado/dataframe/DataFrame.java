package dev.cortado.dataframe;

import static dev.cortado.dataframe.internal.catalyst.Expressions.mapFields;
import static org.apache.spark.sql.functions.not;
import static org.apache.spark.sql.functions.struct;

import dev.cortado.dataframe.internal.base.FrameException;
import dev.cortado.dataframe.internal.base.Types;
import dev.cortado.dataframe.internal.catalyst.Materialization;
import dev.cortado.dataframe.internal.catalyst.Operator;
import dev.cortado.dataframe.internal.catalyst.Planner;
import dev.cortado.dataframe.internal.catalyst.UserColumns;
import dev.cortado.dataframe.internal.catalyst.UserExpressions;
import dev.cortado.dataframe.internal.exec.Caches;
import dev.cortado.dataframe.internal.exec.Query;
import dev.cortado.dataframe.internal.io.FileWriters;
import dev.cortado.dataframe.internal.model.ColumnExpr;
import dev.cortado.dataframe.internal.model.Field;
import dev.cortado.dataframe.internal.model.LogicalFrame;
import dev.cortado.dataframe.internal.model.Order;
import dev.cortado.dataframe.internal.ops.Arithmetic;
import dev.cortado.dataframe.internal.ops.Casts;
import dev.cortado.dataframe.internal.ops.Choice;
import dev.cortado.dataframe.internal.ops.Collect;
import dev.cortado.dataframe.internal.ops.Comparison;
import dev.cortado.dataframe.internal.ops.Correlations;
import dev.cortado.dataframe.internal.ops.Counts;
import dev.cortado.dataframe.internal.ops.Describe;
import dev.cortado.dataframe.internal.ops.Grouping;
import dev.cortado.dataframe.internal.ops.Pivots;
import dev.cortado.dataframe.internal.ops.Reduction;
import dev.cortado.dataframe.internal.ops.Reshaping;
import dev.cortado.dataframe.internal.ops.Scalars;
import dev.cortado.dataframe.internal.ops.Slices;
import dev.cortado.dataframe.internal.ops.Substitution;
import dev.cortado.dataframe.internal.ops.Summaries;
import dev.cortado.dataframe.internal.ops.Transposition;
import dev.cortado.dataframe.internal.ops.WindowOps;
import dev.cortado.dataframe.internal.udf.Lambda1;
import dev.cortado.dataframe.internal.udf.Records;
import dev.cortado.dataframe.internal.udf.Udfs;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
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
public final class DataFrame implements Tabular {
  final LogicalFrame frame;

  DataFrame(LogicalFrame frame) {
    this.frame = Materialization.cutIfLong(frame).fork();
  }

  /** The first five rows. */
  public DataFrame head() {
    return head(5);
  }

  /** The first {@code n} rows or, if it is negative, all but the last. */
  public DataFrame head(int n) {
    return new DataFrame(Slices.head(frame, n));
  }

  /** The last five rows. */
  public DataFrame tail() {
    return tail(5);
  }

  /** The last {@code n} rows or, if it is negative, all but the first. */
  public DataFrame tail(int n) {
    return new DataFrame(Slices.tail(frame, n));
  }

  /** The rows from one position up to, but without, another. Negative ones count from the end. */
  public DataFrame iloc(long from, long to) {
    return new DataFrame(Slices.between(frame, from, to));
  }

  /** Exactly {@code n} rows (or all, if there are fewer), at random and in random order. */
  public DataFrame sample(int n) {
    return sample(n, ThreadLocalRandom.current().nextLong());
  }

  /** Exactly {@code n} rows: the same for the same seed and rows. */
  public DataFrame sample(int n, long seed) {
    return new DataFrame(Slices.sample(frame, n, seed));
  }

  /** Exactly this fraction of the rows, at random; 1.0 shuffles them. */
  public DataFrame sample(double fraction) {
    return sample(fraction, ThreadLocalRandom.current().nextLong());
  }

  /** Exactly this fraction of the rows: the same for the same seed and rows. */
  public DataFrame sample(double fraction, long seed) {
    return new DataFrame(Slices.sample(frame, fraction, seed));
  }

  /** One column. */
  public Series get(String column) {
    return new Series(frame, frame.field(column));
  }

  /** A Spark Column as a Series of this frame, as in {@code get(log("fare")).mean()}. */
  public Series get(Column column) {
    return new Series(frame, Operands.value(frame, column));
  }

  /** These columns, in this order. */
  public DataFrame select(String... columns) {
    return select(List.of(columns));
  }

  /** Columns given as names, Series, Spark Columns or lists of those. */
  public DataFrame select(Object... columns) {
    return new DataFrame(frame.with(Operands.columns(frame, columns)));
  }

  /** The columns of these types: "number", "object", "bool", "datetime", "float64"... */
  public DataFrame selectDtypes(Object... types) {
    Predicate<DataType> wanted =
        Scalars.flatten(types).stream().map(Casts::family).reduce(type -> false, Predicate::or);
    return new DataFrame(
        frame.with(frame.fields().stream().filter(f -> wanted.test(f.type())).toList()));
  }

  /** Without these columns, which must exist. */
  public DataFrame drop(String... columns) {
    return drop(List.of(columns));
  }

  /** Without these columns, which must exist. */
  public DataFrame drop(List<String> columns) {
    return new DataFrame(frame.with(frame.fieldsExcept(columns)));
  }

  /** With one column, which must exist, under a new name. */
  public DataFrame rename(String old, String name) {
    return rename(Map.of(old, name));
  }

  /** With each column that is a key under its new name. */
  public DataFrame rename(Map<String, String> names) {
    names.keySet().forEach(frame::field);
    return rename(old -> names.getOrDefault(old, old));
  }

  /** With every name changed by a function, as in {@code rename(String::toLowerCase)}. */
  public DataFrame rename(UnaryOperator<String> change) {
    return setColumns(columns().stream().map(change).toArray(String[]::new));
  }

  /** With all the columns named anew, by position. */
  public DataFrame setColumns(String... names) {
    if (names.length != frame.fields().size()) {
      throw new FrameException(
          "setColumns needs a name for each of %s, but got %d.".formatted(columns(), names.length));
    }
    return new DataFrame(frame.named(List.of(names)));
  }

  /** The rows for which a test holds, as in {@code filter(df.get("age").gt(30))}. */
  public DataFrame filter(Series test) {
    return new DataFrame(where(frame, test));
  }

  /** The rows for which a Spark condition is true, as in {@code filter(col("age").gt(30))}. */
  public DataFrame filter(Column test) {
    return new DataFrame(where(frame, test));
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
        new Series(frame, new Field(condition, new UserColumns(frame).condition(condition))));
  }

  static LogicalFrame where(LogicalFrame frame, Object test) {
    Field field = Operands.value(frame, test);
    return frame.with(frame.rows().matching(Comparison.requireTest(field, "filter")));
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
              ? new UserColumns(frame).sortKey(spark)
              : Order.Key.of(Operands.column(frame, column).expr(), true);
      boolean descends =
          !ascending.isEmpty()
              && Boolean.FALSE.equals(ascending.get(order.size() % ascending.size()));
      order.add(descends ? Order.Key.of(key.expr(), false) : key);
    }
    return new DataFrame(frame.with(frame.order().sortedBy(order)));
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
    return new DataFrame(frame.assign(name, Operands.value(frame, values).expr()));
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
    FrameRow.Layout layout = FrameRow.Layout.of(frame.fields());
    @SuppressWarnings("NullAway") // A null result is a missing value.
    Lambda1<Row, R> call = row -> FrameRow.call(function, layout, row);
    Column[] members = new Column[frame.fields().size()];
    Arrays.setAll(members, i -> frame.expr(i).value().as("c" + i));
    ColumnExpr result =
        UserExpressions.call(
            frame, Udfs.ofRows(call, function).apply(struct(members)), frame.exprs());
    return new Series(frame, new Field("value", result));
  }

  /** Whether both have the same columns, types and rows, in the same order. Runs jobs. */
  @SuppressWarnings("NonOverridingEquals") // A hash table's equals(Object) must not run Spark jobs.
  public boolean equals(DataFrame other) {
    return Summaries.areEqual(frame, other.frame);
  }

  /**
   * Keeps the rows once they are computed, for this frame and those made from it. They are freed
   * when those frames are.
   */
  public DataFrame cache() {
    Caches.cache(frame);
    return this;
  }

  /** Frees what {@link #cache} keeps. */
  public DataFrame unpersist() {
    Caches.unpersist(frame);
    return this;
  }

  /** This frame. */
  @Override
  public DataFrame toFrame() {
    return this;
  }

  /** The first rows as text. Runs a job. */
  @Override
  public String toString() {
    return DisplayOptions.SHARED.text(this);
  }

  /** Whether each value is missing: null or NaN. {@code isna().sum()} counts them. */
  public DataFrame isna() {
    return new DataFrame(mapFields(frame, field -> not(field.expr().present())));
  }

  /** Whether each value is present. */
  public DataFrame notna() {
    return new DataFrame(mapFields(frame, field -> field.expr().present()));
  }

  /** The rows that lack no value in these columns, or in any. */
  public DataFrame dropna(String... columns) {
    return dropna(options -> options.subset(columns));
  }

  /** Drops rows, as in {@code dropna(o -> o.how("all"))}. */
  public DataFrame dropna(Consumer<DropnaOptions> options) {
    return new DataFrame(Operands.configured(new DropnaOptions(), options).drop(frame));
  }

  /**
   * Every missing value replaced by one value or, given a frame of one row such as {@code mean()},
   * by that row's value for its column.
   */
  public DataFrame fillna(Object value) {
    if (value instanceof DataFrame row) {
      return fillna(Collect.onlyRow(row.frame, "fillna"));
    }
    Field filler = Operands.value(frame, value);
    return substitute(frame.fields(), field -> Substitution.fill(field, filler));
  }

  /** One column's missing values replaced by a value, a Series or a Column. */
  public DataFrame fillna(String column, Object value) {
    return fillna(Map.of(column, value));
  }

  /** Each named column's missing values replaced by its value, Series or Column. */
  public DataFrame fillna(Map<String, ?> values) {
    return substitute(
        frame.fields(List.copyOf(values.keySet())),
        field -> Substitution.fill(field, Operands.value(frame, values.get(field.name()))));
  }

  /** Each gap in these columns, or in all, filled with the last value before it. */
  public DataFrame ffill(String... columns) {
    return change(columns, WindowOps.of(frame)::ffill);
  }

  /** Each gap in these columns, or in all, filled with the first value after it. */
  public DataFrame bfill(String... columns) {
    return change(columns, WindowOps.of(frame)::bfill);
  }

  /** Each {@code old} value, or any in a list, replaced in all columns. Null stands for missing. */
  public DataFrame replace(@Nullable Object old, @Nullable Object replacement) {
    return replace(Series.changes(old, replacement));
  }

  /**
   * Each key replaced by its value in all columns; or, for a map of maps, in the column it names.
   */
  public DataFrame replace(Map<?, ?> changes) {
    if (changes.isEmpty() || !changes.values().stream().allMatch(Map.class::isInstance)) {
      return substitute(frame.fields(), field -> Substitution.replace(field, changes));
    }
    return substitute(
        frame.fields(changes.keySet().stream().map(String::valueOf).toList()),
        field ->
            Substitution.replace(
                field, (Map<?, ?>) Objects.requireNonNull(changes.get(field.name()))));
  }

  /** Each {@code old} value, or any in a list, replaced in one column. */
  public DataFrame replace(String column, @Nullable Object old, @Nullable Object replacement) {
    return replace(Map.of(column, Series.changes(old, replacement)));
  }

  /** Every column as one type; see {@link Series#astype}. */
  public DataFrame astype(Object type) {
    return new DataFrame(mapFields(frame, field -> Casts.astype(frame, field, type)));
  }

  /** One column as another type; see {@link Series#astype}. */
  public DataFrame astype(String column, Object type) {
    return astype(Map.of(column, type));
  }

  /** Each named column as its type; see {@link Series#astype}. */
  public DataFrame astype(Map<String, ?> types) {
    types.keySet().forEach(frame::field);
    return new DataFrame(
        mapFields(
            frame,
            field -> {
              Object type = types.get(field.name());
              return type == null ? null : Casts.astype(frame, field, type);
            }));
  }

  /** The first row for each distinct combination of these columns, or of all. */
  public DataFrame dropDuplicates(String... columns) {
    return dropDuplicates(options -> options.subset(columns));
  }

  /** Drops repeats, as in {@code dropDuplicates(o -> o.subset("id").keep("last"))}. */
  public DataFrame dropDuplicates(Consumer<DuplicateOptions> options) {
    DuplicateOptions chosen = Operands.configured(new DuplicateOptions(), options);
    return new DataFrame(
        Counts.dropDuplicates(frame, frame.fieldsOrAll(chosen.subset), chosen.keep));
  }

  /** Whether each row repeats an earlier one in these columns, or in all. */
  public Series duplicated(String... columns) {
    return duplicated(options -> options.subset(columns));
  }

  /** Marks repeats, as in {@code duplicated(o -> o.keep(false))}. */
  public Series duplicated(Consumer<DuplicateOptions> options) {
    DuplicateOptions chosen = Operands.configured(new DuplicateOptions(), options);
    ColumnExpr repeats = Counts.duplicated(frame, frame.fieldsOrAll(chosen.subset), chosen.keep);
    return new Series(frame, new Field("duplicated", repeats));
  }

  private DataFrame substitute(List<Field> fields, Function<Field, Substitution> substitution) {
    return new DataFrame(Substitution.apply(frame, fields.stream().map(substitution).toList()));
  }

  private DataFrame change(String[] columns, Function<ColumnExpr, ColumnExpr> change) {
    List<Field> chosen = frame.fieldsOrAll(List.of(columns));
    return new DataFrame(
        frame.with(
            frame.fields().stream()
                .map(f -> chosen.contains(f) ? new Field(f.name(), change.apply(f.expr())) : f)
                .toList()));
  }

  /** Each number plus this one. */
  public DataFrame add(Number other) {
    return compute(Arithmetic.ADD, other);
  }

  /** Each number minus this one. */
  public DataFrame sub(Number other) {
    return compute(Arithmetic.SUB, other);
  }

  /** Each number times this one. */
  public DataFrame mul(Number other) {
    return compute(Arithmetic.MUL, other);
  }

  /** Each number divided by this one. */
  public DataFrame div(Number other) {
    return compute(Arithmetic.DIV, other);
  }

  /** The absolute values. */
  public DataFrame abs() {
    return new DataFrame(
        mapFields(frame, field -> Types.isNumber(field.type()) ? Arithmetic.abs(field) : null));
  }

  /** The numbers rounded to this many decimals; a half goes to the even digit. */
  public DataFrame round(int decimals) {
    return new DataFrame(
        mapFields(
            frame,
            field -> Types.isNumber(field.type()) ? Arithmetic.round(field, decimals) : null));
  }

  /** The running totals. */
  public DataFrame cumsum() {
    return each(Series::cumsum);
  }

  /** The changes from the row before. */
  public DataFrame diff() {
    return each(Series::diff);
  }

  /** The changes from the row before, as fractions of it. */
  public DataFrame pctChange() {
    return each(Series::pctChange);
  }

  private DataFrame compute(Arithmetic operation, Number other) {
    Field operand = Operands.value(frame, other);
    return new DataFrame(
        mapFields(
            frame,
            field -> Types.isNumber(field.type()) ? operation.expression(field, operand) : null));
  }

  private DataFrame each(Function<Series, Series> call) {
    return new DataFrame(
        frame.with(
            frame.fields().stream()
                .map(
                    field ->
                        Types.isNumber(field.type())
                            ? call.apply(new Series(frame, field)).field
                            : field)
                .toList()));
  }

  /** The numbers of rows and columns. Runs a job that counts. */
  public Shape shape() {
    return new Shape(Collect.size(frame), frame.fields().size());
  }

  /** The columns' names. */
  public List<String> columns() {
    return frame.names();
  }

  /** A row for each column, with its type. */
  public DataFrame dtypes() {
    return new DataFrame(Summaries.dtypes(frame));
  }

  /** A row for each column, with its type and how many values it has and lacks. One pass. */
  public DataFrame info() {
    return new DataFrame(Summaries.info(frame));
  }

  /**
   * The count, mean, standard deviation, extremes and exact quartiles (or these percentiles, from 0
   * to 1) of the number columns. If there are none: the count, the number of distinct values, the
   * most frequent and its count. The number of passes does not grow with the number of columns.
   */
  public DataFrame describe(double... percentiles) {
    return new DataFrame(Describe.of(frame, percentiles));
  }

  /** Pearson's correlation of each pair of number columns, over the rows that have both. */
  public DataFrame corr() {
    return corr("pearson");
  }

  /** The "pearson" or "spearman" correlation of each pair of number columns. */
  public DataFrame corr(String method) {
    return new DataFrame(
        Correlations.matrix(frame, Choice.of(Correlations.Method.class, method, "correlation")));
  }

  /** Each column's number of values that are not missing. */
  public DataFrame count() {
    return reduce(Reduction.COUNT);
  }

  /** Each column's number of distinct values, missing ones aside. */
  public DataFrame nunique() {
    return reduce(Reduction.NUNIQUE);
  }

  /** Each column's sum, which is 0 for no values. */
  public DataFrame sum() {
    return reduce(Reduction.SUM);
  }

  /** Each column's mean. */
  public DataFrame mean() {
    return reduce(Reduction.MEAN);
  }

  /** Each column's exact median. */
  public DataFrame median() {
    return reduce(Reduction.MEDIAN);
  }

  /** Each column's least value. */
  public DataFrame min() {
    return reduce(Reduction.MIN);
  }

  /** Each column's greatest value. */
  public DataFrame max() {
    return reduce(Reduction.MAX);
  }

  /** Each column's sample standard deviation. */
  public DataFrame std() {
    return reduce(Reduction.STD);
  }

  /** Each column's sample variance. */
  public DataFrame var() {
    return reduce(Reduction.VAR);
  }

  /** Each column's skewness, corrected for the sample's bias. */
  public DataFrame skew() {
    return reduce(Reduction.SKEW);
  }

  /** Whether each column has a value that is true. */
  public DataFrame any() {
    return reduce(Reduction.ANY);
  }

  /** Whether all of each column's values are true. */
  public DataFrame all() {
    return reduce(Reduction.ALL);
  }

  /** Each number column's exact quantile {@code q}, from 0 to 1. */
  public DataFrame quantile(double q) {
    return new DataFrame(Summaries.quantile(frame, Reduction.MEDIAN.suitable(frame.fields()), q));
  }

  /** One row of Spark's aggregates, as in {@code agg(avg("age"), max("fare"))}. */
  public DataFrame agg(Column... aggregates) {
    return new DataFrame(
        Operator.aggregate(
            frame,
            List.of(),
            Arrays.stream(aggregates).map(new UserColumns(frame)::aggregation).toList()));
  }

  /** Each distinct combination of these columns, or of all, and its count, most frequent first. */
  public DataFrame valueCounts(String... columns) {
    return new CountOptions().count(frame, frame.fieldsOrAll(List.of(columns)), 0);
  }

  private DataFrame reduce(Reduction reduction) {
    return new DataFrame(Summaries.reduce(frame, reduction.suitable(frame.fields()), reduction));
  }

  /** The rows grouped by these columns. */
  public Groups groupBy(String... columns) {
    return groupBy(List.of(columns));
  }

  /** The rows grouped by names, Series or Columns, as in {@code groupBy(dates.dt().year())}. */
  public Groups groupBy(Object... keys) {
    return new Groups(new Grouping(frame, Operands.columns(frame, keys), true, true, null));
  }

  /**
   * The rows grouped into periods of a date or time column, empty periods included. Rules are
   * pandas': s, min, h, D, W, W-MON, ME, MS, QE, QS, YE, YS, and multiples such as 15min.
   */
  public Groups resample(String column, String rule) {
    return new Groups(Grouping.resample(frame, List.of(), frame.field(column), rule));
  }

  /**
   * The inner join on these columns, or on all that are shared, in this frame's order. Missing keys
   * match each other. Other shared columns end in {@code _x} and {@code _y}.
   */
  public DataFrame merge(DataFrame right, String... on) {
    return merge(right, options -> options.on(on));
  }

  /** A join, as in {@code merge(right, o -> o.leftOn("origin").rightOn("iata").how("left"))}. */
  public DataFrame merge(DataFrame right, Consumer<MergeOptions> options) {
    return new DataFrame(
        Operands.configured(new MergeOptions(), options).merge(frame, right.frame));
  }

  /** The mean of {@code values} for each value of {@code index} and of {@code columns}. */
  public DataFrame pivotTable(String index, String columns, String values) {
    return pivotTable(index, columns, values, "mean");
  }

  /** A row for each value of {@code index} and a column for each of {@code columns}. Runs a job. */
  public DataFrame pivotTable(String index, String columns, String values, String aggfunc) {
    return pivotTable(
        options -> options.index(index).columns(columns).values(values).aggfunc(aggfunc));
  }

  /** A pivot table with several index columns or a fill value. Runs a job. */
  public DataFrame pivotTable(Consumer<PivotOptions> options) {
    return new DataFrame(Operands.configured(new PivotOptions(), options).pivot(frame));
  }

  /** Like {@link #pivotTable}, where each cell has one row at most. Runs two jobs. */
  public DataFrame pivot(String index, String columns, String values) {
    return new DataFrame(
        Pivots.pivot(frame, frame.field(index), frame.field(columns), frame.field(values)));
  }

  /** How many rows have each pair of values of two columns (names or Series). Runs a job. */
  public DataFrame crosstab(Object index, Object columns) {
    return new DataFrame(
        Pivots.crosstab(
            frame, Operands.column(frame, index), Operands.column(frame, columns), null));
  }

  /** A crosstab of shares: of each row ("index"), of each column ("columns") or of "all". */
  public DataFrame crosstab(Object index, Object columns, String normalize) {
    Pivots.Total total = Choice.of(Pivots.Total.class, normalize, "way to normalize");
    return new DataFrame(
        Pivots.crosstab(
            frame, Operands.column(frame, index), Operands.column(frame, columns), total));
  }

  /** The other columns stacked beside these, one after another, as variable and value. */
  public DataFrame melt(String... ids) {
    return melt(options -> options.idVars(ids));
  }

  /** Stacks columns, as in {@code melt(o -> o.idVars("day").valueVars("low", "high"))}. */
  public DataFrame melt(Consumer<MeltOptions> options) {
    return new DataFrame(Operands.configured(new MeltOptions(), options).melt(frame));
  }

  /** A row for each item of a column of lists. An empty list gives a missing value. */
  public DataFrame explode(String column) {
    return new DataFrame(Reshaping.explode(frame, frame.field(column)));
  }

  /**
   * These columns, or all of text, as a true-or-false column for each value. Runs a job for each.
   */
  public DataFrame getDummies(String... columns) {
    List<Field> fields =
        columns.length == 0
            ? frame.fields().stream().filter(field -> Types.isText(field.type())).toList()
            : frame.fields(List.of(columns));
    return new DataFrame(Pivots.dummies(frame, fields));
  }

  /**
   * Rows as columns. A first column of distinct text or of group keys names them; otherwise they
   * are numbered from 0. Runs a job, and all rows, up to 2,000, reach the driver.
   */
  public DataFrame transpose() {
    return new DataFrame(Transposition.of(frame));
  }

  /**
   * The frame as a Dataset, with its rows in order and only its own columns. Runs no job, except
   * for summaries such as {@code describe()}, which are worked out when first needed.
   */
  public Dataset<Row> toDataset() {
    return Query.of(frame, Planner.Use.ORDERED).toDataset();
  }

  /**
   * A record for each row, its components matched to columns by name. Runs a job, and up to 2
   * million rows or 10 million values reach the driver.
   */
  public <R extends Record> List<R> toList(Class<R> type) {
    return Records.toList(frame.schema(), Collect.rows(frame, "toList"), type);
  }

  /** Chooses a chart, as in {@code plot().line("day", "price")}. Runs no job until it is shown. */
  public Plot plot() {
    return new Plot(toFrame());
  }

  /** The frame as CSV text. Runs a job, and all rows reach the driver. */
  public String toCsv() {
    return FileWriters.csvText(toDataset());
  }

  /** Writes a CSV file. */
  public void toCsv(String path) {
    toCsv(path, options -> {});
  }

  /** Writes a CSV file, as in {@code toCsv(path, o -> o.sep(";"))}. */
  public void toCsv(String path, Consumer<CsvWriteOptions> options) {
    Operands.configured(new CsvWriteOptions(), options).write(toDataset(), path);
  }

  /** Writes a JSON file. */
  public void toJson(String path) {
    toJson(path, options -> {});
  }

  /** Writes a JSON file, with options. */
  public void toJson(String path, Consumer<JsonWriteOptions> options) {
    Operands.configured(new JsonWriteOptions(), options).write(toDataset(), path);
  }

  /** Writes an Excel workbook. */
  public void toExcel(String path) {
    toExcel(path, options -> {});
  }

  /** Writes an Excel workbook, with options. */
  public void toExcel(String path, Consumer<ExcelWriteOptions> options) {
    Operands.configured(new ExcelWriteOptions(), options).write(toDataset(), path);
  }

  /** Writes a Parquet file. */
  public void toParquet(String path) {
    FileWriters.parquet(toDataset(), path);
  }

  /** Writes a new table to the database at a JDBC URL. */
  public void toSql(String table, String url) {
    toSql(table, url, options -> {});
  }

  /** Writes a table to the database at a JDBC URL, with options. */
  public void toSql(String table, String url, Consumer<SqlWriteOptions> options) {
    Operands.configured(new SqlWriteOptions(), options).write(toDataset(), table, url);
  }

  /** Saves a new table in the catalog, for SQL and {@link DataFrames#readTable}. */
  public void saveAsTable(String name) {
    saveAsTable(name, options -> {});
  }

  /** Saves a table, as in {@code saveAsTable(name, o -> o.mode("overwrite"))}. */
  public void saveAsTable(String name, Consumer<SaveOptions> options) {
    Operands.configured(new SaveOptions(), options).write(toDataset(), name);
  }
}
