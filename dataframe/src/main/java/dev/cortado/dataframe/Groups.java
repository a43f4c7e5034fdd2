package dev.cortado.dataframe;

import static org.apache.spark.sql.functions.lit;

import dev.cortado.dataframe.internal.base.FrameException;
import dev.cortado.dataframe.internal.catalyst.UserColumns;
import dev.cortado.dataframe.internal.model.Aggregation;
import dev.cortado.dataframe.internal.model.Field;
import dev.cortado.dataframe.internal.model.LogicalFrame;
import dev.cortado.dataframe.internal.ops.GroupCalls;
import dev.cortado.dataframe.internal.ops.Grouping;
import dev.cortado.dataframe.internal.ops.Quantiles;
import dev.cortado.dataframe.internal.ops.Reduction;
import dev.cortado.dataframe.internal.ops.Scalars;
import dev.cortado.dataframe.internal.ops.Slices;
import dev.cortado.dataframe.internal.ops.WindowOps;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.functions;
import org.jspecify.annotations.Nullable;

/**
 * A frame's rows in groups, from {@link DataFrame#groupBy} or {@link DataFrame#resample}.
 *
 * <p>A result has a row for each group, sorted by the keys, which are its first columns. Rows with
 * a missing key are in no group. A reduction keeps the names of its columns; given none, it takes
 * all that suit it. Only {@link #apply} and {@link #ngroups} run jobs.
 */
public final class Groups implements Tabular {
  private final Grouping grouping;

  Groups(Grouping grouping) {
    this.grouping = grouping;
  }

  /** False makes a missing key a group of its own, which comes last. */
  public Groups dropna(boolean wanted) {
    return regrouped(wanted, grouping.sorted());
  }

  /** False gives the groups in the order in which they first appear. */
  public Groups sort(boolean wanted) {
    return regrouped(grouping.dropna(), wanted);
  }

  private Groups regrouped(boolean dropna, boolean sorted) {
    if (grouping.periods() != null) {
      throw new FrameException("The periods of resample are always complete and in order.");
    }
    return new Groups(new Grouping(grouping.frame(), grouping.keys(), dropna, sorted, null));
  }

  /** One column of each group. */
  public SeriesGroups get(String column) {
    return new SeriesGroups(grouping, grouping.frame().field(column));
  }

  /** Each group cut into periods, as by {@link DataFrame#resample}. */
  public Groups resample(String column, String rule) {
    LogicalFrame frame = grouping.frame();
    return new Groups(Grouping.resample(frame, grouping.keys(), frame.field(column), rule));
  }

  /** The number of rows, in a column {@code size}. */
  public DataFrame size() {
    return aggregate(groups -> List.of(Aggregation.of("size", functions.count(lit(1))).orElse(0)));
  }

  /** The number of values that are not missing. */
  public DataFrame count(String... columns) {
    return reduce(Reduction.COUNT, columns);
  }

  /** The sum, which is 0 for no values. */
  public DataFrame sum(String... columns) {
    return reduce(Reduction.SUM, columns);
  }

  /** The mean. */
  public DataFrame mean(String... columns) {
    return reduce(Reduction.MEAN, columns);
  }

  /** The exact median. */
  public DataFrame median(String... columns) {
    return quantile(0.5, columns);
  }

  /** The least value. */
  public DataFrame min(String... columns) {
    return reduce(Reduction.MIN, columns);
  }

  /** The greatest value. */
  public DataFrame max(String... columns) {
    return reduce(Reduction.MAX, columns);
  }

  /** The sample standard deviation. */
  public DataFrame std(String... columns) {
    return reduce(Reduction.STD, columns);
  }

  /** The sample variance. */
  public DataFrame var(String... columns) {
    return reduce(Reduction.VAR, columns);
  }

  /** The first value that is not missing. */
  public DataFrame first(String... columns) {
    return reduce(Reduction.FIRST, columns);
  }

  /** The last value that is not missing. */
  public DataFrame last(String... columns) {
    return reduce(Reduction.LAST, columns);
  }

  /** The number of distinct values, missing ones aside. */
  public DataFrame nunique(String... columns) {
    return reduce(Reduction.NUNIQUE, columns);
  }

  /** The exact quantile {@code q}, from 0 to 1. */
  public DataFrame quantile(double q, String... columns) {
    return new DataFrame(Quantiles.ofGroups(grouping, chosen(Reduction.MEDIAN, columns), q));
  }

  /** Spark's aggregates, as in {@code agg(avg("delay").as("mean"), count("*").as("n"))}. */
  public DataFrame agg(Column... aggregates) {
    return aggregate(
        groups ->
            Arrays.stream(aggregates).map(new UserColumns(groups.frame())::aggregation).toList());
  }

  /** A reduction by name, such as "skew", of these columns or of all that suit it. */
  public DataFrame agg(String function, String... columns) {
    return reduce(Reduction.named(function), columns);
  }

  /**
   * A reduction for each column, as in {@code agg(Map.of("age", "mean", "fare", "max"))}. A list of
   * reductions gives columns such as {@code age_min} and {@code age_max}.
   */
  public DataFrame agg(Map<String, ?> functions) {
    return aggregate(groups -> aggregations(groups, functions));
  }

  static List<Aggregation> aggregations(WindowOps groups, Map<String, ?> functions) {
    LogicalFrame frame = groups.frame();
    List<Aggregation> aggregations = new ArrayList<>();
    for (String column :
        Operands.keys(functions, Comparator.comparingInt(frame.names()::indexOf))) {
      Object wanted = functions.get(column);
      for (Object function : Scalars.flatten(new Object[] {wanted})) {
        Aggregation aggregation =
            Reduction.named(String.valueOf(function)).of(frame.field(column), groups);
        aggregations.add(
            wanted instanceof String ? aggregation : aggregation.as(column + "_" + function));
      }
    }
    return aggregations;
  }

  /** The first five rows of each group, in the frame's order. */
  public DataFrame head() {
    return head(5);
  }

  /** The first rows of each group, in the frame's order. */
  public DataFrame head(int n) {
    return new DataFrame(Slices.headOfEach(grouping.windows(), n));
  }

  /** The last rows of each group, in the frame's order. */
  public DataFrame tail(int n) {
    LogicalFrame backwards = Slices.headOfEach(grouping.windows().reversed(), n);
    return new DataFrame(backwards.with(grouping.frame().order()));
  }

  /** Each row's position in its group, from 0. */
  public Series cumcount() {
    return new Series(grouping.frame(), new Field("cumcount", grouping.windows().position()));
  }

  /** The number of groups. Runs a job. */
  public long ngroups() {
    return size().shape().rows();
  }

  /**
   * Calls a function with each group as a frame, on the driver, for up to 1,000 groups. If it gives
   * frames or Series, their rows follow each group's keys; other results make a column {@code
   * value}. Runs a job for the keys, and whatever jobs the function runs.
   */
  public DataFrame apply(Function<DataFrame, @Nullable Object> function) {
    return new DataFrame(
        GroupCalls.apply(
            grouping,
            group -> {
              Object result = function.apply(new DataFrame(group));
              return result instanceof Tabular tabular ? tabular.toFrame().frame : result;
            }));
  }

  /** The groups and their sizes. */
  @Override
  public DataFrame toFrame() {
    return size();
  }

  /** The first groups and their sizes. Runs a job. */
  @Override
  public String toString() {
    return toFrame().toString();
  }

  private DataFrame reduce(Reduction reduction, String... columns) {
    List<Field> fields = chosen(reduction, columns);
    return aggregate(groups -> fields.stream().map(field -> reduction.of(field, groups)).toList());
  }

  private List<Field> chosen(Reduction reduction, String... columns) {
    return columns.length == 0
        ? reduction.suitable(grouping.others())
        : grouping.frame().fields(List.of(columns));
  }

  private DataFrame aggregate(Function<WindowOps, List<Aggregation>> aggregations) {
    return new DataFrame(grouping.aggregate(aggregations));
  }
}
