package dev.cortado.dataframe.internal.closure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.cortado.dataframe.TestSpark;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.DoubleSupplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.util.LongAccumulator;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

@SuppressWarnings({"ImmutableEnumChecker", "UnusedMethod", "EffectivelyPrivate"})
final class PurityTest {
  private static final Pattern DIGITS = Pattern.compile("\\d+");
  private static final List<String> LOG = new ArrayList<>();
  private static int setting;

  private record Point(double x, double y) implements Serializable {
    double norm() {
      return Math.hypot(x, y);
    }
  }

  private record Stamped(String text) {
    @Override
    public String toString() {
      return text + System.nanoTime();
    }
  }

  private enum Size {
    SMALL,
    LARGE
  }

  private enum Die {
    FAIR {
      @Override
      double roll() {
        return Math.random();
      }
    };

    double roll() {
      return 1;
    }
  }

  private enum Tally {
    INSTANCE;
    int count;
  }

  private interface Rule extends Serializable {
    double on(String text);
  }

  private record Rules(Rule first) implements Serializable {}

  private interface Jittered extends DoubleSupplier, Serializable {
    double exact();

    @Override
    default double getAsDouble() {
      return exact() + Math.random();
    }
  }

  private static class Counter implements Serializable {
    int count;

    int peek() {
      return count;
    }

    int next() {
      return ++count;
    }
  }

  private static class Noise implements Serializable {
    public double on(String text) {
      return Math.random() + text.length();
    }
  }

  private static final class InheritedNoise extends Noise implements Rule {}

  private static final class Clock extends AtomicLong {}

  private final Map<String, UDF1<String, ?>> cases = new TreeMap<>();

  @TestFactory
  Stream<DynamicTest> pure() {
    Map<String, Double> rates = new HashMap<>(Map.of("a", 1.5));
    Set<String> stop = new HashSet<>(Set.of("the"));
    String[] names = {"a", "b"};
    Point origin = new Point(1, 2);
    Counter counter = new Counter();
    Rule rule = text -> text.length() * 2.0;
    BigDecimal rate = new BigDecimal("1.25");
    LocalDate day = LocalDate.of(2024, 1, 31);
    Broadcast<Map<String, Double>> shared = context().broadcast(rates);
    cases.put("arithmetic", s -> Math.sqrt(s.length()) > 7 ? "long" : "short");
    cases.put("text", s -> new StringBuilder(s.strip()).reverse() + "%5s".formatted(s));
    cases.put("bytes", s -> s.getBytes(StandardCharsets.UTF_8).length);
    cases.put("a method reference", String::toUpperCase);
    cases.put("a constant pattern", s -> DIGITS.matcher(s).replaceAll("#"));
    cases.put("decimals", s -> new BigDecimal(s).multiply(rate).setScale(2, RoundingMode.UP));
    cases.put("dates", s -> LocalDate.parse(s, DateTimeFormatter.ISO_DATE).isAfter(day));
    cases.put("an Optional", s -> Optional.ofNullable(s).map(String::length).orElse(0));
    cases.put("a row", s -> RowFactory.create(s).getString(0));
    cases.put("a record", s -> new Point(s.length(), origin.y()).norm() + origin.toString());
    cases.put("recursion", s -> factorial(s.length()));
    cases.put("a library", s -> StringUtils.reverse(s));
    cases.put("a map", s -> rates.getOrDefault(s, 1.0));
    cases.put("an array", s -> String.format("%s %s", names[s.length() % 2], s));
    cases.put("a broadcast", s -> shared.value().get(s));
    cases.put("an object that is only read", s -> counter.peek());
    cases.put("a lambda behind an interface", s -> rule.on(s));
    cases.put(
        "a switch",
        s ->
            switch (Size.valueOf(s)) {
              case SMALL -> Size.values().length;
              case LARGE -> throw new IllegalArgumentException(s);
            });
    cases.put(
        "a stream",
        s ->
            Arrays.stream(s.split(" "))
                .filter(word -> !stop.contains(word))
                .sorted(Comparator.comparing(String::length))
                .collect(Collectors.joining(" ")));
    cases.put(
        "a new list beside a captured set",
        s -> {
          List<String> kept = new ArrayList<>();
          for (String word : s.split(" ", -1)) {
            if (!stop.contains(word)) {
              kept.add(word);
            }
          }
          Collections.sort(kept);
          return kept;
        });
    cases.put(
        "a new map that an inner lambda fills",
        s -> {
          Map<Integer, Integer> counts = new HashMap<>();
          s.chars().forEach(c -> counts.merge(c, 1, Integer::sum));
          return counts;
        });
    return check(true);
  }

  @TestFactory
  Stream<DynamicTest> impure() {
    List<String> seen = new ArrayList<>();
    Map<String, Integer> ids = new HashMap<>();
    Deque<String> queue = new ArrayDeque<>();
    int[] count = {0};
    String[] last = {""};
    StringBuilder text = new StringBuilder();
    Random random = new Random(1);
    AtomicLong atomic = new AtomicLong();
    Number clock = new Clock();
    Counter counter = new Counter();
    Rule noisy = s -> Math.random();
    Rule inherited = new InheritedNoise();
    LongAccumulator total = TestSpark.session().sparkContext().longAccumulator();
    Broadcast<Rule> sharedRule = context().broadcast(noisy);
    Broadcast<List<String>> sharedList = context().broadcast(seen);
    Broadcast<Rules> sharedRules = context().broadcast(new Rules(noisy));
    DoubleSupplier jittered = (Jittered) () -> 1;
    cases.put("a lambda in a field in a broadcast", s -> sharedRules.value().first().on(s));
    cases.put("a default method", s -> jittered.getAsDouble());
    cases.put("Math.random", s -> Math.random());
    cases.put("a reference to it", s -> DoubleStream.generate(Math::random).findFirst());
    cases.put("a new Random", s -> new Random().nextInt());
    cases.put("a captured Random", s -> random.nextInt());
    cases.put("ThreadLocalRandom", s -> ThreadLocalRandom.current().nextInt());
    cases.put("a UUID", s -> UUID.randomUUID().toString());
    cases.put("now", s -> Instant.now());
    cases.put("nanoTime", s -> System.nanoTime());
    cases.put("an identity", s -> new Object().hashCode());
    cases.put("a property", s -> Integer.getInteger(s));
    cases.put("printing", s -> System.out.append(s).toString());
    cases.put("a file", s -> Files.readString(Path.of(s)));
    cases.put("an atomic", s -> atomic.incrementAndGet());
    cases.put("a subclass of one", s -> clock.longValue());
    cases.put("reading a static", s -> setting);
    cases.put("assigning a static", s -> setting = 1);
    cases.put("a static list", s -> LOG.size());
    cases.put("an enum with state", s -> Tally.INSTANCE.count++);
    cases.put("an enum constant's body", s -> Die.valueOf(s).roll());
    cases.put("a captured list", s -> seen.add(s));
    cases.put("a reference to its add", seen::add);
    cases.put("either list", s -> (s.isEmpty() ? new ArrayList<String>() : seen).add(s));
    cases.put("a view", s -> ids.keySet().remove(s));
    cases.put("a queue", s -> queue.offer(s));
    cases.put("a memo", s -> ids.computeIfAbsent(s, key -> ids.size()));
    cases.put("a collector", s -> Stream.of(s).collect(Collectors.toCollection(() -> seen)));
    cases.put("an array", s -> count[0]++);
    cases.put("an array as a list", s -> Arrays.asList(last).set(0, s));
    cases.put("toArray", s -> last[0] + List.of(s).toArray(last).length);
    cases.put("a StringBuilder", s -> text.append(s).length());
    cases.put("a field", s -> counter.next());
    cases.put("a write in a method", s -> remember(seen, s));
    cases.put("a lambda behind an interface", s -> noisy.on(s));
    cases.put("an inherited method", s -> inherited.on(s));
    cases.put("toString", s -> "" + new Stamped(s));
    cases.put("a lambda in a broadcast", s -> sharedRule.value().on(s));
    cases.put("a list in a broadcast", s -> sharedList.value().add(s));
    cases.put("other threads", s -> s.chars().parallel().sum());
    cases.put("an anonymous class", anonymous());
    cases.put(
        "an accumulator",
        s -> {
          total.add(1);
          return s;
        });
    return check(false);
  }

  private Stream<DynamicTest> check(boolean isPure) {
    return cases.entrySet().stream()
        .map(
            entry ->
                dynamicTest(
                    entry.getKey(),
                    () ->
                        assertThat(Closure.capture(entry.getValue(), 1).isPure())
                            .as(entry.getKey())
                            .isEqualTo(isPure)));
  }

  private static UDF1<String, ?> anonymous() {
    return s ->
        DoubleStream.generate(
                new DoubleSupplier() {
                  @Override
                  public double getAsDouble() {
                    return Math.random();
                  }
                })
            .findFirst();
  }

  private static long factorial(int n) {
    return n < 2 ? 1 : n * factorial(n - 1);
  }

  private static int remember(List<String> list, String text) {
    list.add(text);
    return list.size();
  }

  private static JavaSparkContext context() {
    return new JavaSparkContext(TestSpark.session().sparkContext());
  }
}
