package dev.cortado.dataframe.internal.catalyst;

import static org.apache.spark.sql.functions.lit;

import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.SubqueryAlias;
import org.apache.spark.sql.catalyst.plans.logical.Union;

/** Puts tables end to end. */
public final class Unions {
  private Unions() {}

  /** The rows of each table in turn. Their columns must match by position. */
  public static LogicalFrame of(List<LogicalFrame> parts) {
    if (parts.stream().allMatch(part -> part.order().equals(Order.NATURAL))) {
      List<LogicalPlan> plans = parts.stream().map(part -> Catalyst.plan(part.ordered())).toList();
      // Spark interleaves the partitions of parts that were shuffled alike.
      if (plans.stream().noneMatch(plan -> plan.exists(node -> !keepsPartitions(node)))) {
        return union(parts.get(0), plans);
      }
    }
    List<LogicalPlan> plans = new ArrayList<>();
    for (LogicalFrame part : parts) {
      List<NamedColumn> fields = new ArrayList<>(part.fields());
      fields.add(new NamedColumn("part", part.derive(lit(plans.size()))));
      fields.add(new NamedColumn("ordinal", part.ordinal()));
      plans.add(Catalyst.plan(part.with(fields).unordered()));
    }
    LogicalFrame all = union(parts.get(0), plans);
    int width = parts.get(0).fields().size();
    return all.with(Order.unique(all.terms().subList(width, width + 2)))
        .with(all.fields().subList(0, width));
  }

  private static LogicalFrame union(LogicalFrame first, List<LogicalPlan> plans) {
    return LogicalFrame.of(Catalyst.dataset(first.rows().session, Catalyst.union(plans)));
  }

  private static boolean keepsPartitions(LogicalPlan node) {
    return node.children().isEmpty()
        || node instanceof Project
        || node instanceof Filter
        || node instanceof SubqueryAlias
        || node instanceof Union;
  }
}
