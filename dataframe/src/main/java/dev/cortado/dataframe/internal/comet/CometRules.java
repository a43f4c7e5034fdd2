package dev.cortado.dataframe.internal.comet;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import java.util.Optional;
import java.util.Set;
import org.apache.comet.CometSparkSessionExtensions$;
import org.apache.comet.rules.CometPlanAdaptiveDynamicPruningFilters$;
import org.apache.comet.rules.CometReuseSubquery$;
import org.apache.comet.rules.CometRule;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.comet.CometExec;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.window.WindowExec;
import org.apache.spark.sql.internal.SQLConf;

/** Comet's planning rules. The first call loads its classes and its library. */
final class CometRules {
  private CometRules() {}

  static SparkPlan convert(SparkSession session, SparkPlan plan, boolean adaptive) {
    if (!CometSparkSessionExtensions$.MODULE$.isCometLoaded(SQLConf.get())) {
      return plan;
    }
    SparkPlan prepared = KillChecks.insert(Guards.separate(NativeScans.prepare(plan)));
    Set<String> off = Differences.switches(NativePlans.nodes(prepared));
    CometRule rule = new CometRule(session, adaptive);
    if (off.isEmpty()) {
      return rule.apply(prepared);
    }
    // An operator's switch is read from the session that was active when the operator was made.
    var narrowed = ((org.apache.spark.sql.classic.SparkSession) session).cloneSession();
    off.forEach(key -> narrowed.conf().set(key, false));
    return narrowed.withActive(() -> rule.apply(copied(prepared)));
  }

  @SuppressWarnings("unchecked") // As Scala's signatures look from Java.
  private static SparkPlan copied(SparkPlan node) {
    if (node.children().isEmpty()
        || !node.exists(part -> part instanceof WindowExec || part instanceof SortExec)) {
      return node;
    }
    // The copy is equal to the node, so mapChildren would not keep it.
    SparkPlan copy =
        node.withNewChildrenInternal(node.children().map(CometRules::copied).toIndexedSeq());
    copy.copyTagsFrom(node);
    return copy;
  }

  static Optional<String> obstacle(SparkSession session) {
    return CometSparkSessionExtensions$.MODULE$.isCometLoaded(session.sessionState().conf())
        ? Optional.empty()
        : Optional.of("Comet did not load, and the log says why");
  }

  static SparkPlan original(SparkPlan node) {
    return node instanceof CometExec comet ? comet.originalPlan() : node;
  }

  static SparkPlan reuse(SparkPlan plan) {
    return CometReuseSubquery$.MODULE$.apply(
        CometPlanAdaptiveDynamicPruningFilters$.MODULE$.apply(plan));
  }

  static SparkPlan tidyTransitions(SparkSession session, SparkPlan plan) {
    SparkPlan tidy = plan;
    for (Rule<SparkPlan> rule : asJava(CometRule.postColumnarRules(session, false))) {
      tidy = rule.apply(tidy);
    }
    return tidy;
  }
}
