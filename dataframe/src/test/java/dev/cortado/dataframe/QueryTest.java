package dev.cortado.dataframe;

import static dev.cortado.dataframe.Frames.PD;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

/** Conditions at the edge of what {@code query} takes. */
class QueryTest {
  private final DataFrame table =
      new DataFrames(TestSpark::session).of("a", List.of(8, 0, -8), "b", List.of(0, 0, 2));

  @Test
  void aQuotientByZeroIsInfiniteOrMissing() {
    assertThat(table.query("a / b > 1e300").get("a").toList()).hasToString("[8]");
    assertThat(table.query("a / b == -4").get("a").toList()).hasToString("[-8]");
    assertThat(table.query("(a / b).isna()").get("a").toList()).hasToString("[0]");
  }

  @Test
  void aBadPathAfterAColonIsTheUsersError() {
    assertThatThrownBy(() -> table.query("a:`` > 1")).hasMessageContaining("after the colon");
    assertThatThrownBy(() -> table.query("a:b > 1")).hasMessageContaining("VARIANT\" type");
    assertThat(PD.sql("select parse_json('{\"b\": 2}') v").query("v:b::int > 1").shape().rows())
        .isOne();
    assertThat(table.query("a::string == '8'").shape().rows()).isEqualTo(1);
  }

  @Test
  void aLambdaBelongsWithinAFunction() {
    assertThatThrownBy(() -> table.query("0 <=> z -> 5 < a")).hasMessageContaining("use filter");
    assertThat(table.query("exists(array(a, b), z -> 1 < z < 3)").shape().rows()).isEqualTo(1);
  }

  @Test
  void aChainOfDivisionsDoesNotExplode() {
    assertThat(table.query("a" + " / 1".repeat(40) + " == 8").shape().rows()).isEqualTo(1);
    assertThatThrownBy(() -> table.query("a % (".repeat(30) + "a" + ")".repeat(30) + " == 0"))
        .hasMessageContaining("too many divisions");
  }
}
