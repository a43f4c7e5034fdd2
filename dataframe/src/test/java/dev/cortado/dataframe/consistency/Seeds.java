package dev.cortado.dataframe.consistency;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cortado.dataframe.TestSpark;
import dev.cortado.dataframe.internal.engine.NativeLog;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Runs a check for each seed: {@code -Dchains=N} says how many, and {@code -Dseed=N} the first. */
public final class Seeds {
  /** Throws if it finds a fault. It notes each call as it goes, for the report. */
  public interface Check {
    void run(int seed, List<String> calls);
  }

  private Seeds() {}

  public static void checkEach(int usualCount, Check check) {
    int first = Integer.getInteger("seed", 0);
    List<Integer> failed = new ArrayList<>();
    StringBuilder report = new StringBuilder();
    for (int seed :
        IntStream.range(first, first + Integer.getInteger("chains", usualCount)).toArray()) {
      List<String> calls = new ArrayList<>();
      try {
        check.run(seed, calls);
      } catch (Exception | AssertionError e) {
        String text =
            e instanceof AssertionError ? e.getMessage() : e + "\n  at " + e.getStackTrace()[0];
        String fault =
            "%nseed %d:%n    %s%n  %.900s%n".formatted(seed, String.join("\n    ", calls), text);
        // A long run shows its faults as it finds them.
        System.out.print(fault);
        report.append(failed.size() < 3 ? fault : "");
        failed.add(seed);
      } finally {
        // A cache left by one seed could serve another, which its seed alone would not repeat.
        TestSpark.session().catalog().clearCache();
      }
    }
    System.out.printf(
        "So far DuckDB has run %d queries, and given back %d.%n",
        NativeLog.finished(), NativeLog.failed());
    assertThat(failed).as("seeds that fail, of which the first are%s", report).isEmpty();
  }

  /** Neighbouring seeds would start with nearly the same draw. */
  public static Random random(long seed) {
    return new Random(new Random(seed).nextLong());
  }

  public static <T> T pick(Random random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
