package dev.cortado.dataframe.internal.comet;

import dev.cortado.common.NativeSettings;
import dev.cortado.dataframe.internal.base.FastPath;
import dev.cortado.dataframe.internal.catalyst.Catalyst;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.UserDefinedExpression;
import org.apache.spark.sql.catalyst.trees.TreeNodeTag;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.TakeOrderedAndProjectExec;
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec;
import org.apache.spark.sql.execution.joins.BaseJoinExec;
import org.apache.spark.sql.execution.window.WindowExecBase;
import org.apache.spark.sql.internal.SQLConf;

/**
 * Says whether a physical plan goes to Comet, without loading any of it. Adaptive execution asks
 * again for each stage and after each, and must get the first answer: the two halves of an
 * aggregate do not always understand each other's buffers.
 */
public final class NativeChoice {
  /** Comet's own switch. */
  public static final String ENABLED = "spark.comet.enabled";

  private static final TreeNodeTag<Boolean> REFUSED = new TreeNodeTag<>("cortado.native.refused");

  private NativeChoice() {}

  /** Whether a plan that has not been prepared yet would go to Comet. */
  public static boolean takes(SparkSession session, SparkPlan plan) {
    return isOn(session) && suits(session, NativePlans.nodes(plan));
  }

  /** Why a session that was started for native execution has none. Loads Comet to find out. */
  public static Optional<String> obstacle(SparkSession session) {
    return isOn(session)
        ? CometRules.obstacle(session)
        : Optional.of("a setting has turned Comet off");
  }

  static boolean choose(SparkSession session, SparkPlan plan) {
    List<SparkPlan> nodes = NativePlans.nodes(plan);
    if (nodes.stream().anyMatch(NativePlans::isComets)) {
      return true;
    }
    List<SparkPlan> leaves = nodes.stream().filter(node -> node.children().isEmpty()).toList();
    boolean chosen =
        leaves.stream().noneMatch(leaf -> leaf.getTagValue(REFUSED).isDefined())
            && isOn(session)
            && suits(session, nodes);
    if (!chosen) {
      leaves.forEach(leaf -> leaf.setTagValue(REFUSED, true));
    }
    return chosen;
  }

  private static boolean isOn(SparkSession session) {
    return session.conf().get("spark.sql.extensions", "").contains(NativeSettings.EXTENSION)
        && Boolean.parseBoolean(SQLConf.get().getConfString(ENABLED, "true"))
        && FastPath.NATIVE.isOn(session);
  }

  private static boolean suits(SparkSession session, List<SparkPlan> nodes) {
    return gains(nodes)
        && nodes.stream().mapToDouble(NativeScans::bytes).sum() >= FastPath.nativeBytes(session)
        && nodes.stream().noneMatch(Differences::rulesOut)
        && nodes.stream()
            .noneMatch(
                node ->
                    NativePlans.computes(node, Catalyst::isOrdinal)
                        && node.exists(NativeScans::reorders))
        && nodes.stream().noneMatch(NativeScans::misreads);
  }

  /** Rows that are only filtered and computed, or that a lambda takes, are all converted back. */
  private static boolean gains(List<SparkPlan> nodes) {
    return nodes.stream()
            .anyMatch(node -> node instanceof BaseJoinExec || node instanceof WindowExecBase)
        || (nodes.stream().anyMatch(NativeChoice::groupsOrSorts)
            && nodes.stream()
                .noneMatch(
                    node -> NativePlans.computes(node, UserDefinedExpression.class::isInstance)));
  }

  private static boolean groupsOrSorts(SparkPlan node) {
    return node instanceof BaseAggregateExec
        || node instanceof SortExec
        || node instanceof TakeOrderedAndProjectExec;
  }
}
