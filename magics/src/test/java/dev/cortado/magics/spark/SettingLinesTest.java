package dev.cortado.magics.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cortado.kernel.UserError;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.AlphaChars;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.NotEmpty;
import org.junit.jupiter.api.Test;

class SettingLinesTest {
  @Test
  void linesAreReadAsPeopleWriteThem() {
    String body =
        """
        # a comment
        spark.a = 1\r
          spark.b   -Dx=y -Dz
        --conf spark.c="two words"
        spark.d=${env:HOME}/x
        """;
    assertThat(SettingLines.parse(body, 1, Map.of("HOME", "$1")))
        .isEqualTo(
            Map.of(
                "spark.a", "1", "spark.b", "-Dx=y -Dz", "spark.c", "two words", "spark.d", "$1/x"));
  }

  @Test
  void everyBadLineIsNamedAndNoneIsQuoted() {
    assertThatThrownBy(
            () -> SettingLines.parse("hunter2\nspark.a=1\nspark.b=${env:NO}", 2, Map.of()))
        .isInstanceOf(UserError.class)
        .hasMessageContainingAll("Line 2 is not key=value", "Line 4 needs NO")
        .hasMessageNotContaining("hunter2");
  }

  @Property(seed = "1", tries = 300)
  void aValueArrivesAsItWasWritten(
      @ForAll @NotEmpty @AlphaChars String name,
      @ForAll @AlphaChars @Chars({' ', '=', '#', '\\', '$', ':', '[', '*', 'é'}) String value) {
    String key = "spark." + name;
    assertThat(SettingLines.parse(key + "=" + value, 1, Map.of()))
        .isEqualTo(Map.of(key, value.strip()));
  }
}
