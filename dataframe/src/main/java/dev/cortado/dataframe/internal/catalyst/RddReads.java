package dev.cortado.dataframe.internal.catalyst;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.cortado.dataframe.internal.base.FastPath;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.commons.collections4.ListUtils;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Nondeterministic;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.DeserializeToObject;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Sort;
import org.apache.spark.sql.catalyst.plans.logical.Window;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.catalyst.trees.TreeNodeTag;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.internal.SessionState;

/**
 * Stores a frame's rows when its Dataset is read through {@code rdd()}. MLlib does that several
 * times in a fit, and Spark would join and sort for each. Any other query gets the plan as it is.
 * Any thread may use it.
 */
public final class RddReads extends Rule<LogicalPlan> {
  private static final TreeNodeTag<Storable> STORABLE = new TreeNodeTag<>("cortado.storable");

  /** Spark copies a tag to the nodes that it makes of this one, which may have other rows. */
  private record Storable(LogicalPlan plan, LogicalPlan stored, AtomicBoolean wasRead) {}

  private final SparkSession session;

  private RddReads(SparkSession session) {
    this.session = session;
  }

  /** The same rows, marked for this rule if they are expensive and cannot change. Runs nothing. */
  public static LogicalPlan storable(Planner planner, LogicalPlan plan) {
    SparkSession session = planner.session;
    if (!FastPath.RDD_READS.isOn(session) || !plan.exists(RddReads::shuffles)) {
      return plan;
    }
    double bytes = InputSize.bytes(session, plan);
    if (bytes <= FastPath.smallBytes(session) || FixedInputs.of(plan).isEmpty()) {
      return plan;
    }
    install(session);
    QueryStage stage =
        new QueryStage(asJava(plan.output()), bytes, new QueryStage.Store(same -> plan, true));
    LogicalPlan marked = Catalyst.asAnalysed(Catalyst.project(stage.output(), plan));
    marked.setTagValue(STORABLE, new Storable(marked, planner.leaf(stage), new AtomicBoolean()));
    return marked;
  }

  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    return plan instanceof DeserializeToObject && FastPath.RDD_READS.isOn(session)
        ? plan.mapChildren(child -> replace(child, false))
        : plan;
  }

  /**
   * It stops at whatever could tell the stored rows' partitions from the plan's, such as a sample.
   */
  private LogicalPlan replace(LogicalPlan node, boolean filtered) {
    if (!RowOrder.passesRows(node)
        || node.expressions().exists(RddReads::seesPartitions)
        || Catalyst.isCached(session, node)) {
      return node;
    }
    Storable mark = node.getTagValue(STORABLE).getOrElse(() -> null);
    if (mark == null || !mark.plan().fastEquals(node)) {
      return node.mapChildren(child -> replace(child, filtered || node instanceof Filter));
    }
    // A filter may leave most of the rows uncomputed, so its first read stores nothing.
    return mark.wasRead().getAndSet(true) || !filtered ? mark.stored() : node;
  }

  /**
   * A UDF does not count, though it may say that it is not deterministic, as VectorAssembler's
   * does.
   */
  private static boolean seesPartitions(Expression expression) {
    return Catalyst.contains(expression, Nondeterministic.class::isInstance);
  }

  private static boolean shuffles(LogicalPlan node) {
    return node instanceof Sort
        || node instanceof Join
        || node instanceof Aggregate
        || node instanceof Window;
  }

  /**
   * Only a normalisation rule sees a whole query before filters have moved, and Spark has no call
   * that adds one to a running session.
   */
  private static synchronized void install(SparkSession session) {
    SessionState state = session.sessionState();
    List<Rule<LogicalPlan>> rules = asJava(state.planNormalizationRules());
    if (rules.stream().noneMatch(RddReads.class::isInstance)) {
      Object more = Catalyst.seq(ListUtils.union(rules, List.of(new RddReads(session))));
      try {
        FieldUtils.writeField(state, "planNormalizationRules", more, true);
      } catch (IllegalAccessException e) {
        throw new LinkageError(e.getMessage(), e);
      }
    }
  }
}
