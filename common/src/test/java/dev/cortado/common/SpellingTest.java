package dev.cortado.common;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.CharRange;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;
import org.apache.commons.text.similarity.LevenshteinDistance;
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

  @Property(seed = "5", tries = 300)
  void aSwapIsOneEditAndTwoAreTwo(
      @ForAll @IntRange(max = 3) int first, @ForAll @IntRange(min = 5, max = 8) int second) {
    String once = swapped("abcdefghij", first);
    String twice = swapped(once, second);
    assertThat(Spelling.near("abcdefghij", Stream.of(twice, once), 1)).containsExactly(once);
    assertThat(Spelling.near("abcdefghij", Stream.of(twice, once), 2)).containsExactly(once, twice);
  }

  @Property(seed = "6", tries = 1000)
  void whatLevenshteinFindsIsFoundAndASwapSavesAtMostHalf(
      @ForAll @CharRange(from = 'a', to = 'c') @StringLength(max = 7) String name,
      @ForAll @CharRange(from = 'a', to = 'c') @StringLength(max = 7) String choice) {
    int edits = LevenshteinDistance.getDefaultInstance().apply(name, choice);
    assertThat(Spelling.near(name, Stream.of(choice), edits)).hasSize(1);
    assertThat(Spelling.near(name, Stream.of(choice), (edits + 1) / 2 - 1)).isEmpty();
  }

  private static String swapped(String word, int at) {
    return word.substring(0, at) + word.charAt(at + 1) + word.charAt(at) + word.substring(at + 2);
  }
}
