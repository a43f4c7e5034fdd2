package dev.cortado.dataframe;

import static dev.cortado.dataframe.internal.catalyst.Expressions.derive;

import dev.cortado.dataframe.internal.base.FrameException;
import dev.cortado.dataframe.internal.base.Types;
import dev.cortado.dataframe.internal.catalyst.UserExpressions;
import dev.cortado.dataframe.internal.model.ColumnExpr;
import dev.cortado.dataframe.internal.model.Field;
import dev.cortado.dataframe.internal.model.LogicalFrame;
import dev.cortado.dataframe.internal.model.Order;
import dev.cortado.dataframe.internal.ops.Arithmetic;
import dev.cortado.dataframe.internal.ops.Bins;
import dev.cortado.dataframe.internal.ops.Casts;
import dev.cortado.dataframe.internal.ops.Choice;
import dev.cortado.dataframe.internal.ops.Collect;
import dev.cortado.dataframe.internal.ops.Comparison;
import dev.cortado.dataframe.internal.ops.Correlations;
import dev.cortado.dataframe.internal.ops.Counts;
import dev.cortado.dataframe.internal.ops.Describe;
import dev.cortado.dataframe.internal.ops.Lookup;
import dev.cortado.dataframe.internal.ops.Reduction;
import dev.cortado.dataframe.internal.ops.Scalars;
import dev.cortado.dataframe.internal.ops.Slices;
import dev.cortado.dataframe.internal.ops.Substitution;
import dev.cortado.dataframe.internal.ops.Summaries;
import dev.cortado.dataframe.internal.ops.WindowOps;
import dev.cortado.dataframe.internal.udf.Lambda1;
import dev.cortado.dataframe.internal.udf.Udfs;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.functions;
import org.jspecify.annotations.Nullable;

/**
 * One column of a frame, or an expression over its columns. Immutable. Calls that return a Series
 * run no job unless they say so.
 *
 * <p>A Series keeps each row's value, so it can be used on its own frame and on any frame made from
 * that by choosing, sorting or changing rows and columns. On any other frame it is an error. An
 * argument named {@code other} may be a Series, a Spark Column or a single value.
 */
public final class Series implements Tabular {
  /** The frame that the column belongs to. */
  final LogicalFrame frame;

  final Field field;

  Series(LogicalFrame frame, Field field) {
    this.frame = frame;
    this.field = field;
  }

  /** The column's name. */
  public String name() {
    return field.name();
  }

  /** The name of the column's type, such as {@code long}. */
  public String dtype() {
    return Types.name(field.type());
  }

  /** The same values under another name. */
  public Series rename(String name) {
    return new Series(frame, new Field(name, field.expr()));
  }

  /** The values moved into a range. A null bound is no bound. */
  public Series clip(@Nullable Object lower, @Nullable Object upper) {
    Series raised = lower == null ? this : mask(lt(lower), lower);
    return upper == null ? raised : raised.mask(raised.gt(upper), upper);
  }

  /** Missing values replaced by {@code other}. Text in a number column takes a job to check. */
  public Series fillna(Object other) {
    return with(Substitution.fill(field, Operands.value(frame, other)));
  }

  /** Each {@code old} value, or any in a list of them, replaced. Null stands for missing. */
  public Series replace(@Nullable Object old, @Nullable Object replacement) {
    return replace(changes(old, replacement));
  }

  /** Each value that is a key replaced, and the others kept. A change of kind takes a job. */
  public Series replace(Map<?, ?> changes) {
    return with(Substitution.replace(field, changes));
  }

  /** The values where the test holds, and missing elsewhere. */
  public Series where(Object test) {
    return where(test, null);
  }

  /** The values where the test holds, and {@code other} elsewhere. */
  public Series where(Object test, @Nullable Object other) {
    return mask(new Series(frame, Operands.value(frame, test)).not(), other);
  }

  /** {@code other} where the test holds, and the values elsewhere. */
  public Series mask(Object test, @Nullable Object other) {
    Field hit = Operands.value(frame, test);
    return with(
        Substitution.of(
            field, Comparison.truth(hit, "mask"), Operands.value(frame, other), hit.expr()));
  }

  /**
   * The function of each value, as in {@code map((Double age) -> age < 18 ? "child" : "adult")}. It
   * runs on the executors, and is not called for a missing value.
   */
  public <A, R> Series map(Lambda1<A, R> function) {
    return with(
        UserExpressions.call(
            frame, Udfs.of(function).apply(field.expr().column()), List.of(field.expr())));
  }

  /** Each value looked up; one that is not a key becomes missing. */
  public Series map(Map<?, ?> lookup) {
    return with(new Lookup(field.expr(), lookup).value());
  }

  /** The same as {@link #map(Lambda1)}. */
  public <A, R> Series apply(Lambda1<A, R> function) {
    return map(function);
  }

  /** The first of each distinct value. */
  public Series dropDuplicates() {
    return new Series(Counts.dropDuplicates(frame, List.of(field), Counts.Keep.FIRST), field);
  }

  /** Whether each value has come before. */
  public Series duplicated() {
    return with(Counts.duplicated(frame, List.of(field), Counts.Keep.FIRST));
  }

  /** The calls for text. */
  public TextCalls str() {
    return new TextCalls(this);
  }

  /** The calls for dates, times and durations. */
  public TimeCalls dt() {
    return new TimeCalls(this);
  }

  /** The running total. A missing value stays missing, and the total goes on after it. */
  public Series cumsum() {
    return with(windows().cumsum(field));
  }

  /** The running product, as doubles. */
  public Series cumprod() {
    return with(windows().cumprod(field));
  }

  /** The greatest value so far. */
  public Series cummax() {
    return with(windows().cummax(field));
  }

  /** The least value so far. */
  public Series cummin() {
    return with(windows().cummin(field));
  }

  /** The value of the row before. */
  public Series shift() {
    return shift(1);
  }

  /** The value {@code periods} rows earlier or, if that is negative, later. */
  public Series shift(int periods) {
    return with(windows().shift(field.expr(), periods));
  }

  /** The change from the row before. */
  public Series diff() {
    return diff(1);
  }

  /** The change from {@code periods} rows earlier. */
  public Series diff(int periods) {
    return with(windows().diff(field, periods));
  }

  /** The change from the row before, as a fraction of it. */
  public Series pctChange() {
    return pctChange(1);
  }

  /** The change from {@code periods} rows earlier, as a fraction of that value. */
  public Series pctChange(int periods) {
    return with(windows().pctChange(field, periods));
  }

  /** Ranks from 1 for the least value. Ties share their average; a missing value has none. */
  public Series rank() {
    return rank(options -> {});
  }

  /** Ranks, with ties by "average", "min", "max", "first" or "dense". */
  public Series rank(String method) {
    return rank(options -> options.method(method));
  }

  /** Ranks, as in {@code rank(o -> o.method("dense").ascending(false))}. */
  public Series rank(Consumer<RankOptions> options) {
    return with(Operands.configured(new RankOptions(), options).rank(windows(), field));
  }

  /** Fills each gap with the last value before it. */
  public Series ffill() {
    return with(windows().ffill(field.expr()));
  }

  /** Fills each gap with the first value after it. */
  public Series bfill() {
    return with(windows().bfill(field.expr()));
  }

  /** A moving window of this many rows, as in {@code rolling(7).mean()}. */
  public Rolling rolling(int window) {
    return rolling(window, window);
  }

  /** A moving window that has a result wherever it holds at least {@code minPeriods} values. */
  public Rolling rolling(int window, int minPeriods) {
    return new Rolling(this, windows(), window, minPeriods, false);
  }

  /** The first five values. */
  public Series head() {
    return head(5);
  }

  /** The first values. */
  public Series head(int n) {
    return new Series(Slices.head(frame, n), field);
  }

  /** The last five values. */
  public Series tail() {
    return tail(5);
  }

  /** The last values. */
  public Series tail(int n) {
    return new Series(Slices.tail(frame, n), field);
  }

  /** The value at a position, from 0; a negative one counts from the end. Runs a job. */
  public @Nullable Object iloc(long position) {
    LogicalFrame row =
        Slices.between(frame, position, position == -1 ? Long.MAX_VALUE : position + 1);
    List<@Nullable Object> found = new Series(row, field).toList();
    if (found.isEmpty()) {
      throw new FrameException(
          "There is no position %d: \"%s\" has %d rows.".formatted(position, name(), size()));
    }
    return found.get(0);
  }

  /** The values that are present. */
  public Series dropna() {
    return filter(notna());
  }

  /** The values for which a Series or Column is true. */
  public Series filter(Object test) {
    return new Series(DataFrame.where(frame, test), field);
  }

  /** The values from least to greatest, missing ones last. */
  public Series sortValues() {
    return sortValues(true);
  }

  /** The values sorted, missing ones last. */
  public Series sortValues(boolean ascending) {
    Order order = frame.order().sortedBy(List.of(Order.Key.of(field.expr(), ascending)));
    return new Series(frame.with(order), field);
  }

  /** The greatest values, greatest first. */
  public Series nlargest(int n) {
    return sortValues(false).head(Math.max(n, 0));
  }

  /** The least values, least first. */
  public Series nsmallest(int n) {
    return sortValues(true).head(Math.max(n, 0));
  }

  /** A frame of this one column. */
  @Override
  public DataFrame toFrame() {
    return new DataFrame(alone());
  }

  /** Chooses a chart of this column, as in {@code plot().hist()}. Runs no job until it is shown. */
  public Plot plot() {
    return toFrame().plot();
  }

  /** The name and values as CSV. Runs a job, and all values reach the driver. */
  public String toCsv() {
    return toFrame().toCsv();
  }

  /** The first values as text. Runs a job. */
  @Override
  public String toString() {
    return toFrame().toString();
  }

  /** This column, for use on another frame. */
  Field on(LogicalFrame other) {
    if (other.rows().comeFrom(frame.rows())) {
      return field;
    }
    String cause =
        frame.rows().comeFrom(other.rows())
            ? "was taken from only some of this frame's rows. Take it from this frame, and use"
                + " where(test) to blank the other rows."
            : "belongs to another frame. Take it from this frame with get(name), write col(name),"
                + " or merge the two frames on a key.";
    throw new FrameException("The Series \"" + name() + "\" " + cause);
  }

  private Series with(Substitution substitution) {
    return with(Substitution.apply(alone(), List.of(substitution)).expr(0));
  }

  static Map<?, ?> changes(@Nullable Object old, @Nullable Object replacement) {
    List<@Nullable Object> from = Scalars.flatten(new Object[] {old});
    List<@Nullable Object> to = Scalars.flatten(new Object[] {replacement});
    if (to.size() != 1 && to.size() != from.size()) {
      throw new FrameException(
          "replace needs one new value, or one for each old one; got %s and %s."
              .formatted(from, to));
    }
    Map<@Nullable Object, @Nullable Object> changes = new HashMap<>();
    for (int i = 0; i < from.size(); i++) {
      changes.put(from.get(i), to.get(to.size() == 1 ? 0 : i));
    }
    return changes;
  }

  /** Whether each value is greater than {@code other}; false where one is missing. */
  public Series gt(@Nullable Object other) {
    return compare(Comparison.GT, other);
  }

  /** Whether each value is at least {@code other}; false where one is missing. */
  public Series ge(@Nullable Object other) {
    return compare(Comparison.GE, other);
  }

  /** Whether each value is less than {@code other}; false where one is missing. */
  public Series lt(@Nullable Object other) {
    return compare(Comparison.LT, other);
  }

  /** Whether each value is at most {@code other}; false where one is missing. */
  public Series le(@Nullable Object other) {
    return compare(Comparison.LE, other);
  }

  /** Whether each value is equal to {@code other}; false where one is missing. */
  public Series eq(@Nullable Object other) {
    return compare(Comparison.EQ, other);
  }

  /** Whether each value differs from {@code other}; true where one is missing. */
  public Series ne(@Nullable Object other) {
    return compare(Comparison.NE, other);
  }

  /** Whether each value lies from {@code low} to {@code high}, both included. */
  public Series between(Object low, Object high) {
    return ge(low).and(le(high));
  }

  /**
   * Whether each value is among these, given one by one or as a list. A Series is fetched first.
   */
  public Series isin(@Nullable Object... values) {
    List<@Nullable Object> all = Scalars.flatten(values);
    boolean fetched = all.size() == 1 && all.get(0) instanceof Series;
    return with(Comparison.isIn(field.expr(), fetched ? ((Series) all.get(0)).unique() : all));
  }

  /** Whether each value is missing: null or NaN. */
  public Series isna() {
    return with(functions.not(field.expr().present()));
  }

  /** Whether each value is present. */
  public Series notna() {
    return with(field.expr().present());
  }

  /** Whether both tests hold. */
  public Series and(Object other) {
    Field test = Operands.value(frame, other);
    return with(Comparison.truth(field, "and").and(Comparison.truth(test, "and")), test);
  }

  /** Whether either test holds. */
  public Series or(Object other) {
    Field test = Operands.value(frame, other);
    return with(Comparison.truth(field, "or").or(Comparison.truth(test, "or")), test);
  }

  /** Whether the test fails, or is missing. */
  public Series not() {
    return with(functions.not(Comparison.truth(field, "not")));
  }

  /** The sum with {@code other}; text is joined. */
  public Series add(Object other) {
    return with(Arithmetic.ADD.apply(frame, field, Operands.value(frame, other)));
  }

  /** The difference from {@code other}; that of two times is a duration. */
  public Series sub(Object other) {
    return with(Arithmetic.SUB.apply(frame, field, Operands.value(frame, other)));
  }

  /** The product with {@code other}. */
  public Series mul(Object other) {
    return with(Arithmetic.MUL.apply(frame, field, Operands.value(frame, other)));
  }

  /** The quotient by {@code other}, as a double: 1 / 0 is infinity. */
  public Series div(Object other) {
    return with(Arithmetic.DIV.apply(frame, field, Operands.value(frame, other)));
  }

  /** The quotient by {@code other}, rounded down: -7 by 2 is -4. */
  public Series floordiv(Object other) {
    return with(Arithmetic.FLOORDIV.apply(frame, field, Operands.value(frame, other)));
  }

  /** The remainder by {@code other}, with the divisor's sign: -7 by 3 is 2. */
  public Series mod(Object other) {
    return with(Arithmetic.MOD.apply(frame, field, Operands.value(frame, other)));
  }

  /** The values to the power of {@code other}, as doubles. */
  public Series pow(Object other) {
    return with(Arithmetic.POW.apply(frame, field, Operands.value(frame, other)));
  }

  /** Rounded to whole numbers; a half goes to the even one. */
  public Series round() {
    return round(0);
  }

  /** Rounded to this many decimals; a half goes to the even digit. */
  public Series round(int decimals) {
    return with(Arithmetic.round(field, decimals));
  }

  /** The absolute values. */
  public Series abs() {
    return with(Arithmetic.abs(field));
  }

  Series with(ColumnExpr expr) {
    return new Series(frame, new Field(field.name(), expr));
  }

  Series with(Column expression) {
    return with(derive(frame, expression, field.expr()));
  }

  Series with(Column expression, Field other) {
    return with(derive(frame, expression, field.expr(), other.expr()));
  }

  private Series compare(Comparison comparison, @Nullable Object other) {
    Field right = Operands.value(frame, other);
    return with(comparison.of(field, right), right);
  }

  /** As another type: a name such as "int", "float64" or "str", a Java class, or a DataType. */
  public Series astype(Object type) {
    return with(Casts.astype(frame, field, type));
  }

  /** Text as doubles. A value that is not a number is an error. */
  public Series toNumeric() {
    return toNumeric("raise");
  }

  /** Text as doubles. With "coerce", a value that is not a number becomes missing. */
  public Series toNumeric(String errors) {
    return with(Casts.toNumeric(field, DatetimeOptions.Errors.coerces(errors)));
  }

  /** Text as dates or times. Runs a job that reads the first 100 values, to tell the format. */
  public Series toDatetime() {
    return toDatetime(options -> {});
  }

  /**
   * Text in a format such as {@code %d/%m/%Y} or {@code dd/MM/yyyy}. Reads the first 100 values.
   */
  public Series toDatetime(String format) {
    return toDatetime(options -> options.format(format));
  }

  /** Times, as in {@code toDatetime(o -> o.unit("ms"))} or {@code o.errors("coerce")}. */
  public Series toDatetime(Consumer<DatetimeOptions> options) {
    return with(Operands.configured(new DatetimeOptions(), options).convert(frame, field));
  }

  /** Each value's bin, of this many that are equally wide. Runs a job to find the range. */
  public Series cut(int bins) {
    return cut(bins, List.of());
  }

  /** Like {@link #cut(int)}, with a label for each bin. */
  public Series cut(int bins, List<?> labels) {
    return cut(options -> options.bins(bins).labels(labels));
  }

  /** Each value's bin between these edges, such as {@code (0, 18]}. Bins sort by their edges. */
  public Series cut(double... edges) {
    return cut(options -> options.bins(edges));
  }

  /** Each value's bin between these edges, with a label for each bin if any are given. */
  public Series cut(int[] edges, Object... labels) {
    return cut(Arrays.stream(edges).boxed().toList(), labels);
  }

  /** Each value's bin between these edges, with a label for each bin. */
  public Series cut(double[] edges, Object label, Object... more) {
    return cut(options -> options.bins(edges).labels(Scalars.flatten(label, more)));
  }

  /** Each value's bin between these edges, with a label for each bin if any are given. */
  public Series cut(List<? extends Number> edges, Object... labels) {
    return cut(options -> options.bins(edges).labels(labels));
  }

  /** Bins, as in {@code cut(o -> o.bins(0, 18, 65).labels("young", "adult").right(false))}. */
  public Series cut(Consumer<CutOptions> options) {
    return with(Operands.configured(new CutOptions(), options).cut(frame, field));
  }

  /** Each value's bin, of this many that are equally full. Runs jobs to find the edges. */
  public Series qcut(int bins, Object... labels) {
    return qcut(Bins.steps(0, 1, bins), labels);
  }

  /** Each value's bin between these quantiles. Runs jobs to find the edges. */
  public Series qcut(List<? extends Number> quantiles, Object... labels) {
    Bins bins =
        Bins.atQuantiles(frame, field, quantiles.stream().map(Number::doubleValue).toList());
    return with(bins.label(frame, field, Scalars.flatten(labels)));
  }

  /** Each value's bin between these quantiles. Runs jobs to find the edges. */
  public Series qcut(double[] quantiles, Object... labels) {
    return qcut(Arrays.stream(quantiles).boxed().toList(), labels);
  }

  private WindowOps windows() {
    return WindowOps.of(frame);
  }

  LogicalFrame alone() {
    return frame.with(List.of(field));
  }

  /** The sum, which is 0 for no values: a Long for whole numbers and booleans. Runs a job. */
  public Number sum() {
    field.requireNumbers("sum");
    return (Number) Objects.requireNonNull(reduce(Reduction.SUM));
  }

  /** The mean. Runs a job. */
  public double mean() {
    return real(Reduction.MEAN);
  }

  /** The exact median. Runs a job. */
  public double median() {
    return real(Reduction.MEDIAN);
  }

  /** The sample standard deviation. Runs a job. */
  public double std() {
    return real(Reduction.STD);
  }

  /** The sample variance. Runs a job. */
  public double var() {
    return real(Reduction.VAR);
  }

  /** The standard error of the mean. Runs a job. */
  public double sem() {
    return real(Reduction.SEM);
  }

  /** The skewness, corrected for the sample's bias. Runs a job. */
  public double skew() {
    return real(Reduction.SKEW);
  }

  /** The excess kurtosis, corrected for the sample's bias. Runs a job. */
  public double kurt() {
    return real(Reduction.KURT);
  }

  /** The product, as a double. Runs a job. */
  public double prod() {
    return real(Reduction.PROD);
  }

  /** The least value, of the column's own type, or null if there is none. Runs a job. */
  public @Nullable Object min() {
    return reduce(Reduction.MIN);
  }

  /** The greatest value, of the column's own type, or null if there is none. Runs a job. */
  public @Nullable Object max() {
    return reduce(Reduction.MAX);
  }

  /** The number of values that are not missing. Runs a job. */
  public long count() {
    return (Long) Objects.requireNonNull(reduce(Reduction.COUNT));
  }

  /** The number of distinct values, missing ones aside. Runs a job. */
  public long nunique() {
    return (Long) Objects.requireNonNull(reduce(Reduction.NUNIQUE));
  }

  /** The number of rows, missing values included. Runs a job. */
  public long size() {
    return Collect.size(frame);
  }

  /** Whether any value is true. Runs a job. */
  public boolean any() {
    return Objects.equals(reduce(Reduction.ANY), true);
  }

  /** Whether every value is true. Runs a job. */
  public boolean all() {
    return Objects.equals(reduce(Reduction.ALL), true);
  }

  /** A statistic by name, of any type: {@code agg("mean")} of dates is a time. Runs a job. */
  public @Nullable Object agg(String function) {
    return reduce(Reduction.named(function));
  }

  /** The exact quantile {@code q}, from 0 to 1, interpolated linearly. Runs a few jobs. */
  public double quantile(double q) {
    checkReal("quantile");
    return toDouble(Collect.value(Summaries.quantile(frame, List.of(field), q)));
  }

  /** The most frequent value (the least, of several), or null if there is none. Runs a job. */
  public @Nullable Object mode() {
    return Collect.value(Slices.head(Counts.modes(frame, field), 1));
  }

  /** All the most frequent values, in order. Runs a job, and they reach the driver. */
  public List<@Nullable Object> modes() {
    return Collect.values(Counts.modes(frame, field), "modes");
  }

  /** Pearson's correlation with a Series or Column, over the rows that have both. Runs a job. */
  public double corr(Object other) {
    return corr(other, "pearson");
  }

  /** The "pearson" or "spearman" correlation with a Series or Column. Runs a job. */
  public double corr(Object other, String method) {
    return Correlations.correlation(
        frame,
        field,
        Operands.column(frame, other),
        Choice.of(Correlations.Method.class, method, "correlation"));
  }

  /** The sample covariance with a Series or Column. Runs a job. */
  public double cov(Object other) {
    return Correlations.covariance(frame, field, Operands.column(frame, other));
  }

  /**
   * The distinct values as first seen, with null if any is missing. Runs a job; up to 2 million.
   */
  public List<@Nullable Object> unique() {
    return Collect.values(Counts.inOrderSeen(frame, List.of(field), List.of()), "unique");
  }

  /** All values, with null for missing. Runs a job, and up to 2 million reach the driver. */
  public List<@Nullable Object> toList() {
    return Collect.values(alone(), "toList");
  }

  /** Each value and its {@code count}, most frequent first; ties come as first seen. */
  public DataFrame valueCounts() {
    return valueCounts(false);
  }

  /** Each value and, if {@code normalize}, its {@code proportion}. */
  public DataFrame valueCounts(boolean normalize) {
    return valueCounts(options -> options.normalize(normalize));
  }

  /** Counts, as in {@code valueCounts(o -> o.dropna(false))}. */
  public DataFrame valueCounts(Consumer<CountOptions> options) {
    return Operands.configured(new CountOptions(), options).count(frame, List.of(field), 0);
  }

  /** As {@link DataFrame#describe}, for this column. */
  public DataFrame describe(double... percentiles) {
    return new DataFrame(Describe.of(alone(), percentiles));
  }

  private @Nullable Object reduce(Reduction reduction) {
    return Collect.value(Summaries.reduce(frame, List.of(field), reduction));
  }

  private double real(Reduction reduction) {
    checkReal(reduction.label());
    return toDouble(reduce(reduction));
  }

  private void checkReal(String call) {
    if (Types.isTemporal(field.type())) {
      throw new FrameException(
          "%s gives a number, but %s holds times. Use agg(\"mean\"), agg(\"median\") or describe()."
              .formatted(call, field.describe()));
    }
  }

  private static double toDouble(@Nullable Object value) {
    return value == null ? Double.NaN : ((Number) value).doubleValue();
  }
}
