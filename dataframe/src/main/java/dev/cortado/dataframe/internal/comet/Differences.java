package dev.cortado.dataframe.internal.comet;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.cortado.dataframe.internal.catalyst.Catalyst;
import dev.cortado.dataframe.internal.catalyst.Determinism;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.ConvertTimezone;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Nondeterministic;
import org.apache.spark.sql.catalyst.expressions.SizeBasedWindowFunction;
import org.apache.spark.sql.catalyst.expressions.TimeZoneAwareExpression;
import org.apache.spark.sql.catalyst.expressions.UTCTimestamp;
import org.apache.spark.sql.catalyst.expressions.UnboundedFollowing$;
import org.apache.spark.sql.catalyst.expressions.UserDefinedExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.BloomFilterAggregate;
import org.apache.spark.sql.execution.SampleExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec;
import org.apache.spark.sql.execution.window.WindowExecBase;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;

/** Where Comet's answer could differ from Spark's, or it would hold what Spark spills. */
final class Differences {
  private Differences() {}

  /**
   * Whether a plan with this node must be all Spark's. Comet cuts files into partitions otherwise,
   * and its joins and aggregates give rows in another order, which would show in a draw or in
   * {@code first}.
   */
  static boolean rulesOut(SparkPlan node) {
    return node instanceof SampleExec
        || NativePlans.computes(
            node, part -> part instanceof Nondeterministic && !Catalyst.isOrdinal(part))
        || (node instanceof BaseAggregateExec aggregate
            && !aggregate.aggregateExpressions().forall(Differences::isSymmetric));
  }

  /** The switches of Comet's that must be off for a plan, so that these operators fall back. */
  static Set<String> switches(List<SparkPlan> nodes) {
    Set<String> off = new HashSet<>();
    for (SparkPlan node : nodes) {
      if (node instanceof WindowExecBase
          && NativePlans.computes(node, Differences::needsWholePartition)) {
        off.add("spark.comet.exec.window.enabled");
      }
      if (SortMemory.maySpill(node)) {
        off.add("spark.comet.exec.sort.enabled");
      }
      if (!NativePlans.isComets(node)) {
        asJava(node.expressions()).forEach(expression -> addSwitches(expression, off));
      }
    }
    return off;
  }

  private static void addSwitches(Expression part, Set<String> off) {
    if (part instanceof UserDefinedExpression && !KillChecks.isCheck(part)) {
      // Comet would copy the lambda as it plans, and so miss later changes to its variables.
      off.add("spark.comet.exec.scalaUDF.codegen.enabled");
    } else if (followsClockChanges(part) || isInexactCast(part) || Guards.protectsOperand(part)) {
      off.add("spark.comet.expression." + part.getClass().getSimpleName() + ".enabled");
    }
    asJava(part.children()).forEach(child -> addSwitches(child, off));
  }

  private static boolean isSymmetric(AggregateExpression call) {
    return Determinism.isSymmetric(call.aggregateFunction())
        || call.aggregateFunction() instanceof BloomFilterAggregate;
  }

  /** For these Comet holds all of a task's rows, outside its memory pool. */
  private static boolean needsWholePartition(Expression part) {
    return part instanceof UnboundedFollowing$ || part instanceof SizeBasedWindowFunction;
  }

  /** Comet has a zone database of its own, and no summer time after 2100. */
  private static boolean followsClockChanges(Expression part) {
    return part instanceof UTCTimestamp
        || part instanceof ConvertTimezone
        || (part instanceof TimeZoneAwareExpression zoned
            && (hasInstants(part) || part.children().exists(Differences::hasInstants))
            && !zoned.zoneId().getRules().isFixedOffset());
  }

  private static boolean hasInstants(Expression value) {
    return value.dataType().existsRecursively(TimestampType.class::isInstance);
  }

  /** Comet reads very long numbers, offsets with seconds and invalid UTF-8 in its own way. */
  private static boolean isInexactCast(Expression part) {
    if (!(part instanceof Cast cast)) {
      return false;
    }
    DataType from = cast.child().dataType();
    DataType to = cast.dataType();
    return from instanceof BinaryType
        || from instanceof MapType
        || (from instanceof StringType
            && (to instanceof DecimalType
                || to instanceof TimestampType
                || to instanceof TimestampNTZType));
  }
}
