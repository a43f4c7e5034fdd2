package dev.cortado.magics.catalyst;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.catalyst.analysis.UnsupportedOperationChecker;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.RowOrdering;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.EventTimeWatermark;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Sort;
import org.apache.spark.sql.streaming.OutputMode;
import org.apache.spark.sql.types.StructField;

/**
 * How to watch a streaming Dataset.
 *
 * @param keys the places of the columns that put its groups in order; none for a stream of rows, or
 *     for one that is sorted already. In update mode they also tell one group from another.
 */
public record StreamShape(OutputMode mode, List<Integer> keys) {
  public static StreamShape of(Dataset<?> stream) {
    LogicalPlan plan = stream.queryExecution().analyzed();
    // Complete mode keeps every window for ever, whatever the watermark.
    if (plan instanceof Aggregate groups
        && plan.exists(EventTimeWatermark.class::isInstance)
        && allows(plan, OutputMode.Update())) {
      List<NamedExpression> columns = asJava(groups.aggregateExpressions());
      List<Integer> keys =
          places(
              stream,
              i -> !((Expression) columns.get(i)).exists(AggregateExpression.class::isInstance));
      if (keys.size() == groups.groupingExpressions().size()) {
        return new StreamShape(OutputMode.Update(), keys);
      }
    }
    boolean forgets =
        plan.exists(EventTimeWatermark.class::isInstance) && allows(plan, OutputMode.Append());
    if (!forgets && allows(plan, OutputMode.Complete())) {
      return new StreamShape(
          OutputMode.Complete(), places(stream, i -> !plan.exists(Sort.class::isInstance)));
    }
    boolean updatesOnly = !allows(plan, OutputMode.Append()) && allows(plan, OutputMode.Update());
    return new StreamShape(updatesOnly ? OutputMode.Update() : OutputMode.Append(), List.of());
  }

  private static List<Integer> places(Dataset<?> stream, IntPredicate wanted) {
    StructField[] fields = stream.schema().fields();
    return IntStream.range(0, fields.length)
        .filter(i -> wanted.test(i) && RowOrdering.isOrderable(fields[i].dataType()))
        .boxed()
        .toList();
  }

  private static boolean allows(LogicalPlan plan, OutputMode mode) {
    try {
      UnsupportedOperationChecker.checkForStreaming(plan, mode);
      return true;
    } catch (Exception e) { // Scala throws checked exceptions without declaring them.
      return false;
    }
  }
}
