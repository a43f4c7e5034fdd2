package dev.cortado.dataframe.internal.engine;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.cortado.dataframe.internal.catalyst.InputSize;
import dev.cortado.dataframe.internal.engine.sql.Leaves;
import dev.cortado.dataframe.internal.engine.sql.ParquetFiles;
import java.util.IdentityHashMap;
import java.util.Map;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.GlobalLimit;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.LocalLimit;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Sort;
import org.apache.spark.sql.catalyst.plans.logical.Window;
import org.apache.spark.sql.execution.columnar.InMemoryRelation;

/**
 * Judges whether a plan groups, joins, sorts or has a window over enough rows for DuckDB to pay.
 */
final class Workload {
  /**
   * About the bytes that flow out of an operator, weighted by what DuckDB gains on them.
   *
   * @param files those that it reads itself
   * @param loaded those that Spark must first copy into it
   * @param isWorthMoving whether this operator or one below it has enough to do
   */
  private record Flow(double files, double loaded, boolean isWorthMoving) {}

  private final long leastBytes;
  private final Map<LogicalPlan, Flow> known = new IdentityHashMap<>();

  Workload(long leastBytes) {
    this.leastBytes = leastBytes;
  }

  boolean isWorthMoving(LogicalPlan node) {
    return flow(node).isWorthMoving;
  }

  private Flow flow(LogicalPlan node) {
    Flow flow = known.get(node);
    if (flow == null) {
      flow = node.children().isEmpty() ? leaf(node) : operator(node);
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

  private Flow operator(LogicalPlan node) {
    double files = 0;
    double loaded = 0;
    boolean worth = false;
    for (LogicalPlan input : asJava(node.children())) {
      Flow flow = flow(input);
      files += flow.files;
      loaded += flow.loaded;
      worth |= flow.isWorthMoving;
    }
    if (node instanceof LocalLimit || node instanceof GlobalLimit) {
      // Spark reads no more than the first rows.
      return new Flow(0, 0, worth);
    }
    boolean isHeavy =
        node instanceof Aggregate
            || node instanceof Join
            || node instanceof Window
            || (node instanceof Sort sort && sort.global());
    return new Flow(files, loaded, worth || (isHeavy && files + loaded >= leastBytes));
  }
}
