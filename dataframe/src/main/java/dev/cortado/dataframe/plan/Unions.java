package dev.cortado.dataframe.plan;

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
  public static Table of(List<Table> parts) {
    if (parts.stream().allMatch(part -> part.order().equals(Order.NATURAL))) {
      List<LogicalPlan> plans = parts.stream().map(part -> Catalyst.plan(part.ordered())).toList();
      // Spark interleaves the partitions of parts that were shuffled alike.
      if (plans.stream().noneMatch(plan -> plan.exists(node -> !keepsPartitions(node)))) {
        return union(parts.get(0), plans);
      }
    }
    List<LogicalPlan> plans = new ArrayList<>();
    for (Table part : parts) {
      List<Field> fields = new ArrayList<>(part.fields());
      fields.add(new Field("part", part.derive(lit(plans.size()))));
      fields.add(new Field("ordinal", part.ordinal()));
      plans.add(Catalyst.plan(part.with(fields).unordered()));
    }
    Table all = union(parts.get(0), plans);
    int width = parts.get(0).fields().size();
    return all.with(Order.unique(all.terms().subList(width, width + 2)))
        .with(all.fields().subList(0, width));
  }

  private static Table union(Table first, List<LogicalPlan> plans) {
    return Table.of(Catalyst.dataset(first.rows().session, Catalyst.union(plans)));
  }

  private static boolean keepsPartitions(LogicalPlan node) {
    return node.children().isEmpty()
        || node instanceof Project
        || node instanceof Filter
        || node instanceof SubqueryAlias
        || node instanceof Union;
  }
}
