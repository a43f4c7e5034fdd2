package dev.cortado.common;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

final class SpellingTest {
  @Test
  void theNearestComesFirstAndTiesKeepTheirOrder() {
    assertThat(Spelling.near("tine", Stream.of("timed", "time", "line", "timeit"), 2))
        .containsExactly("time", "line", "timed");
  }

  @Test
  void whatIsNormalizedAwayIsNoEdit() {
    assertThat(Spelling.near("a_b", Stream.of("ab", "abc"), 0, text -> text.replace("_", "")))
        .containsExactly("ab");
  }

  @Test
  void adviceNamesWhatIsNearWhateverItsCase() {
    assertThat(Spelling.advice("DELLAY", List.of("origin", "delays", "delay")))
        .isEqualTo("Did you mean \"delay\" or \"delays\"?");
  }

  @Test
  void adviceOtherwiseListsWhatThereIs() {
    List<String> many = IntStream.range(0, 23).mapToObj(i -> "c" + i).toList();
    assertThat(Spelling.advice("weight", many))
        .startsWith("Choose from: c0, c1")
        .endsWith("c19 and 3 more.");
    assertThat(Spelling.advice("weight", List.of())).isEqualTo("There are none.");
  }
}
