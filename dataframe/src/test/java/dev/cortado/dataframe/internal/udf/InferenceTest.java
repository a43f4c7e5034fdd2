package dev.cortado.dataframe.internal.udf;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class InferenceTest {
  private static final Map<String, List<LocalDate>> HOLIDAYS = Map.of();

  record Point(int x, double y) {}

  @Test
  void factoriesTakeTheTypeOfTheirArguments() {
    assertThat(type((String s) -> List.of(s.split(" ")))).isEqualTo("array<string>");
    assertThat(type((String s) -> Arrays.asList(s.split(",")))).isEqualTo("array<string>");
    assertThat(type((Integer n) -> List.of(n, n * 2))).isEqualTo("array<int>");
    assertThat(type((Long n) -> Set.of(n + "!"))).isEqualTo("array<string>");
    assertThat(type((String s) -> Map.of("n", s.length()))).isEqualTo("map<string,int>");
    assertThat(type((Long n) -> Optional.of(n / 2.0))).isEqualTo("double");
    assertThat(type((Long n) -> List.of(new int[] {1}, new int[0]))).isEqualTo("array<array<int>>");
  }

  @Test
  void nestedValuesAreFollowed() {
    assertThat(type((Integer n) -> Map.of("a", List.of(new Point(n, 1)))))
        .isEqualTo("map<string,array<struct<x:int,y:double>>>");
    assertThat(type((Integer n) -> Arrays.asList(List.of(n), List.of(n, n))))
        .isEqualTo("array<array<int>>");
    assertThat(type((Long n) -> Map.ofEntries(Map.entry(n, true))))
        .isEqualTo("map<bigint,boolean>");
  }

  @Test
  void streamsAreFollowed() {
    assertThat(type((String s) -> Stream.of(s.split(" ")).map(String::length).toList()))
        .isEqualTo("array<int>");
    assertThat(type((Integer n) -> IntStream.range(0, n).boxed().collect(toSet())))
        .isEqualTo("array<int>");
    assertThat(type((Integer n) -> IntStream.range(0, n).mapToObj(i -> List.of(i + 0.5)).toList()))
        .isEqualTo("array<array<double>>");
    assertThat(
            type((String s) -> Arrays.stream(s.split(" ")).collect(groupingBy(w -> w, counting()))))
        .isEqualTo("map<string,bigint>");
    assertThat(
            type(
                (String s) ->
                    Stream.of(s.split(" "))
                        .collect(groupingBy(String::length, TreeMap::new, toSet()))))
        .isEqualTo("map<int,array<string>>");
    assertThat(
            type(
                (String s) ->
                    Pattern.compile("#\\w+").matcher(s).results().map(MatchResult::group).toList()))
        .isEqualTo("array<string>");
  }

  @Test
  void collectionsTakeTheTypeOfWhatIsPutIn() {
    assertThat(
            type(
                (Long n) -> {
                  List<Long> divisors = new ArrayList<>();
                  for (long d = 1; d <= n; d++) {
                    if (n % d == 0) {
                      divisors.add(d);
                    }
                  }
                  return divisors;
                }))
        .isEqualTo("array<bigint>");
    assertThat(
            type(
                (String s) -> {
                  var seen = new HashMap<Character, List<Integer>>();
                  for (int i = 0; i < s.length(); i++) {
                    seen.computeIfAbsent(s.charAt(i), c -> new ArrayList<>()).add(i);
                  }
                  return seen;
                }))
        .isEqualTo("map<string,array<int>>");
  }

  @Test
  void otherUsesOfAValueDoNotBlurItsType() {
    assertThat(
            type(
                (String s) -> {
                  String word = s.strip();
                  return List.of(word, String.format("%s %d", word, s.length()));
                }))
        .isEqualTo("array<string>");
    assertThat(type((LocalDate d) -> Stream.of(d).sorted(Comparator.reverseOrder()).toList()))
        .isEqualTo("array<date>");
  }

  @Test
  void branchesAreJoined() {
    assertThat(type((String s) -> s.isEmpty() ? List.of() : List.of(s))).isEqualTo("array<string>");
    assertThat(type((String s) -> s.isEmpty() ? null : List.of(1L))).isEqualTo("array<bigint>");
    assertThat(type((Integer n) -> List.of(n, 2.5))).isEqualTo("array<double>");
    assertThat(type((String s) -> s.isEmpty() ? Set.of(s) : List.of(s))).isEqualTo("array<string>");
  }

  @Test
  void declaredTypesAreRead() {
    assertThat(type((String s) -> HOLIDAYS.get(s))).isEqualTo("array<date>");
    assertThat(type((String s) -> words(s))).isEqualTo("array<string>");
    assertThat(type(InferenceTest::words)).isEqualTo("array<string>");
  }

  @Test
  void elementsOfParametersFollowFromTheirUse() {
    Lambda1<List<Double>, Double> first = values -> values.get(0) + 1;
    assertThat(Signature.of(first).parameters()).hasToString("[List<Double>]");
    assertThat(type((List<String> tags) -> tags.stream().filter(t -> !t.isEmpty()).toList()))
        .isEqualTo("array<string>");
  }

  @Test
  void whatTheCodeDoesNotTellIsAnErrorWithAWayOut() {
    List<Lambda1<String, ?>> vague =
        List.of(s -> List.of(), s -> null, s -> s.isEmpty() ? 1 : s, s -> Map.of("a", 1, "b", s));
    for (Lambda lambda : vague) {
      assertThatThrownBy(() -> Udfs.of(lambda)).hasMessageContaining("a method that declares it");
    }
  }

  private static List<String> words(String text) {
    return List.of(text.split(" "));
  }

  private static <A, R> String type(Lambda1<A, R> lambda) {
    return SparkTypes.of(Signature.of(lambda).result()).catalogString();
  }
}
