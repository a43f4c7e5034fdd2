package dev.cortado.dataframe.internal.exec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cortado.dataframe.DataFrame;
import dev.cortado.dataframe.DataFrames;
import dev.cortado.dataframe.TestSpark;
import java.util.function.Consumer;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Lower;
import org.apache.spark.sql.catalyst.expressions.Upper;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.junit.jupiter.api.Test;
import scala.runtime.BoxedUnit;

/** The rules that a session's extensions add run on small data too. */
class ExtensionsTest {
  /** Turns upper into lower. Like some of Delta's rules, it goes by a name of Spark's. */
  private static final class Hushing extends Rule<LogicalPlan> {
    @Override
    public String ruleName() {
      return "org.apache.spark.sql.other.Hushing";
    }

    @Override
    public LogicalPlan apply(LogicalPlan plan) {
      return plan.mapChildren(this::apply).mapExpressions(Hushing::lower);
    }

    private static Expression lower(Expression node) {
      return node instanceof Upper upper
          ? new Lower(upper.child())
          : node.mapChildren(Hushing::lower);
    }
  }

  private static Object shouted(Consumer<SparkSessionExtensions> inject) {
    SparkSession shared = TestSpark.session();
    SparkSession extended =
        SparkSession.builder()
            .withExtensions(
                extensions -> {
                  inject.accept(extensions);
                  return BoxedUnit.UNIT;
                })
            .create();
    SparkSession.setActiveSession(shared);
    DataFrame words = new DataFrames(extended).sql("select concat('Word', id) w from range(1)");
    return words.get("w").str().upper().iloc(0);
  }

  @Test
  void analyserRulesRun() {
    assertThat(shouted(added -> added.injectPostHocResolutionRule(session -> new Hushing())))
        .isEqualTo("word0");
  }

  @Test
  void optimiserRulesRun() {
    assertThat(shouted(added -> added.injectOptimizerRule(session -> new Hushing())))
        .isEqualTo("word0");
    assertThat(shouted(added -> added.injectPreCBORule(session -> new Hushing())))
        .isEqualTo("word0");
  }
}
