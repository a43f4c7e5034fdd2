package dev.cortado.dataframe.internal.engine;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.cortado.dataframe.internal.catalyst.Catalyst;
import dev.cortado.dataframe.internal.catalyst.Determinism;
import dev.cortado.dataframe.internal.catalyst.Expressions;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateFunction;
import org.apache.spark.sql.catalyst.plans.logical.DeserializeToObject;
import org.apache.spark.sql.catalyst.plans.logical.LocalLimit;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.Sort;
import org.apache.spark.sql.catalyst.plans.logical.V2WriteCommand;
import org.apache.spark.sql.catalyst.plans.logical.Window;
import org.apache.spark.sql.execution.command.DataWritingCommand;

/**
 * The operators that Spark may run on DuckDB's result. It has other partitions than Spark's would
 * have, and another order where the query states none, so these are those that mind neither.
 */
final class Consumers {
  private static final Set<String> LISTED =
      Set.of(
          ("Aggregate AppendColumns CollectMetrics DeserializeToObject Expand Filter Generate"
                  + " GlobalLimit Join LocalLimit MapElements Offset Project RebalancePartitions"
                  + " Repartition RepartitionByExpression SerializeFromObject Sort Tail TypedFilter"
                  + " Union Window WindowGroupLimit WriteFiles")
              .split(" "));

  private Consumers() {}

  /** What of an operator depends on its input's partitions or order, if anything does. */
  static Optional<String> reliance(LogicalPlan node, boolean isRoot) {
    if (isRoot && node instanceof DeserializeToObject) {
      return Optional.of("rdd(), which depends on partitions");
    }
    boolean writes = node instanceof DataWritingCommand || node instanceof V2WriteCommand;
    if (!writes && !LISTED.contains(node.nodeName())) {
      return Optional.of(node.nodeName() + ", which may depend on partitions");
    }
    return asJava(node.expressions()).stream()
        .flatMap(whole -> asJava(whole.find(part -> relies(part, node)).toList()).stream())
        .findFirst()
        .map(part -> part.prettyName() + ", which depends on partitions or on order");
  }

  private static boolean relies(Expression part, LogicalPlan node) {
    if (part instanceof AggregateFunction) {
      // A window states an order, and a frame's aggregate takes it from an ordinal.
      return !(node instanceof Window window && window.orderSpec().nonEmpty())
          && !Determinism.isSymmetric(part)
          && !part.nodeName().equals("PivotFirst")
          && !Catalyst.contains(part, Expressions::isOrdinal);
    }
    return !part.deterministic()
        && part.children().forall(Expression::deterministic)
        && !Catalyst.isOrdinal(part);
  }

  /** The operators that Spark plans next. It makes one step of a limit and the sort below it. */
  static List<LogicalPlan> inputs(LogicalPlan node) {
    if (node instanceof LocalLimit limit) {
      LogicalPlan below =
          limit.child() instanceof Project project ? project.child() : limit.child();
      if (below instanceof Sort && reliance(limit.child(), false).isEmpty()) {
        return asJava(below.children());
      }
    }
    return asJava(node.children());
  }
}
