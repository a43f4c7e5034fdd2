package dev.cortado.dataframe.internal.engine;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.cortado.dataframe.internal.catalyst.Catalyst;
import dev.cortado.dataframe.internal.catalyst.InputSize;
import dev.cortado.dataframe.internal.engine.sql.Leaves;
import dev.cortado.dataframe.internal.engine.sql.ParquetFiles;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Predicate;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.Percentile;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.GlobalLimit;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.LocalLimit;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.Sort;
import org.apache.spark.sql.catalyst.plans.logical.Window;
import org.apache.spark.sql.execution.columnar.InMemoryRelation;
import org.apache.spark.sql.internal.SQLConf;

/**
 * Judges whether a plan groups, joins, sorts or has a window over enough rows for DuckDB to pay.
 */
final class Workload {
  /** With more keys than this, groups are taken to be many. */
  private static final int FEW_KEYS = 2;

  /**
   * About the bytes that flow out of an operator.
   *
   * @param files those that DuckDB reads itself
   * @param loaded those that Spark must first copy into it
   * @param isWorthMoving whether this operator or one below it has enough to do
   */
  private record Flow(double files, double loaded, boolean isWorthMoving) {}

  private final long leastBytes;
  private final IdentityHashMap<LogicalPlan, Flow> known = new IdentityHashMap<>();

  Workload(long leastBytes) {
    this.leastBytes = leastBytes;
  }

  boolean isWorthMoving(LogicalPlan node) {
    return flow(node, false).isWorthMoving;
  }

  /** Writing repays the reading of files, as the heavy operators do. */
  boolean isWorthWriting(LogicalPlan node) {
    return isWorthMoving(node) || flow(node, false).files >= leastBytes;
  }

  private Flow flow(LogicalPlan node, boolean isLimited) {
    Flow flow = known.get(node);
    if (flow == null) {
      flow = node.children().isEmpty() ? leaf(node) : operator(node, isLimited);
      known.put(node, flow);
    }
    return flow;
  }

  private static Flow leaf(LogicalPlan leaf) {
    if (ParquetFiles.isScan(leaf)) {
      return new Flow(ParquetFiles.bytes(leaf) * InputSize.FILE_PACKING, 0, false);
    }
    boolean isInMemory = leaf instanceof InMemoryRelation || Leaves.owner(leaf) != null;
    return new Flow(0, isInMemory ? InputSize.size(leaf) : 0, false);
  }

  /**
   * Copying rows costs about what a pass of Spark's does, so it pays only in place of a shuffle.
   */
  private Flow operator(LogicalPlan node, boolean isLimited) {
    boolean limits = node instanceof LocalLimit || node instanceof GlobalLimit;
    List<Flow> inputs =
        asJava(node.children()).stream()
            .map(input -> flow(input, limits || (isLimited && node instanceof Project)))
            .toList();
    double files = inputs.stream().mapToDouble(Flow::files).sum();
    double loaded = inputs.stream().mapToDouble(Flow::loaded).sum();
    boolean below = inputs.stream().anyMatch(Flow::isWorthMoving);
    if (limits) {
      // Spark reads no more than the first rows.
      return new Flow(0, 0, below);
    }
    double shuffled;
    if (node instanceof Aggregate groups) {
      loaded = hasLargeState(groups) ? loaded : 0;
      shuffled = loaded;
    } else if (node instanceof Join) {
      // Spark broadcasts a side that is small, which costs less than passing it the joined rows.
      double smaller =
          inputs.stream()
              .mapToDouble(side -> side.loaded + side.files / InputSize.FILE_PACKING)
              .min()
              .orElseThrow();
      if (smaller <= SQLConf.get().autoBroadcastJoinThreshold() && leastBytes > 0) {
        return new Flow(files, loaded, below);
      }
      shuffled = Math.min(inputs.get(0).loaded, inputs.get(1).loaded) > 0 ? loaded : 0;
    } else if (node instanceof Sort sort && sort.global()) {
      shuffled = isLimited ? 0 : loaded;
    } else if (node instanceof Window) {
      shuffled = loaded;
    } else {
      return new Flow(files, loaded, below);
    }
    return new Flow(files, loaded, below || files + shuffled >= leastBytes);
  }

  /** Whether Spark's first pass is likely to leave about as much as it read. */
  private static boolean hasLargeState(Aggregate groups) {
    Predicate<Expression> keepsValues =
        part ->
            part instanceof AggregateExpression call
                && (call.isDistinct() || call.aggregateFunction() instanceof Percentile);
    return groups.groupingExpressions().size() > FEW_KEYS
        || groups.expressions().exists(whole -> Catalyst.contains(whole, keepsValues));
  }
}
