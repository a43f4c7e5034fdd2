package dev.cortado.dataframe.internal.catalyst;

import dev.cortado.dataframe.internal.catalyst.prefix.Blocks;
import dev.cortado.dataframe.internal.model.LogicalFrame;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Rows that take queries of their own to find. In a plan it is a leaf, which the executor runs
 * first, and once for all plans that hold it. Any thread may use it.
 */
public final class QueryStage implements PlanSource {
  /** What the executor is to do. */
  public sealed interface Work {}

  /**
   * Store the rows of a plan.
   *
   * @param repeatable whether running the plan again gives the same rows
   */
  public record Store(Function<Planner, LogicalPlan> input, boolean repeatable) implements Work {}

  /** Follow each row of a plan by the results of some prefix scans. */
  public record Scan(LogicalPlan input, boolean sorted, List<Blocks.Request> requests)
      implements Work {}

  /** Have the driver work out a few rows. */
  public record Summary(Supplier<List<Row>> rows) implements Work {}

  private final List<Attribute> output;
  private final double bytes;
  private volatile @Nullable Work work;
  private volatile @Nullable LogicalPlan result;

  QueryStage(List<Attribute> output, double bytes, Work work) {
    this.output = List.copyOf(output);
    this.bytes = bytes;
    this.work = work;
  }

  /** A few rows that take Spark jobs to find, such as a frame's quantiles. */
  public static LogicalFrame summary(
      LogicalFrame origin, StructType schema, Supplier<List<Row>> finder) {
    List<Attribute> output =
        Arrays.stream(schema.fields())
            .map(field -> Catalyst.attribute(field.name(), field.dataType(), field.metadata()))
            .toList();
    return new QueryStage(output, 0, new Summary(finder))
        .toFrame(Catalyst.session(origin), output, 0, 0);
  }

  public List<Attribute> output() {
    return output;
  }

  double bytes() {
    return bytes;
  }

  /** Null once the stage has run. */
  public @Nullable Work work() {
    return work;
  }

  /** A leaf of the rows, once the stage has run. */
  public @Nullable LogicalPlan result() {
    return result;
  }

  /** Runs the work unless another thread has. A failure is not remembered. */
  public synchronized void complete(Supplier<LogicalPlan> run) {
    if (result == null) {
      result = run.get();
      work = null;
    }
  }

  @Override
  public LogicalPlan lower(Planner planner, boolean inOrder) {
    LogicalPlan rows = result;
    return rows != null ? Catalyst.renamed(rows, output) : planner.leaf(this);
  }
}
