package dev.cortado.kernel.eval;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a cell may hold, and which value it shows. */
class ValuesTest {
  private static Cells cells;

  @BeforeAll
  static void start(@TempDir Path directory) {
    cells = new Cells(directory);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          1 + 1                                                  => 2
          1 + 1;                                                 => null
          int v = 1; v;; v + 2 /* ; */ // note;                  => 3
          "a".length();                                          => null
          "a".length() // note;                                  => 1
          Math.pow(2, 3)                                         => 8.0
          Long.sum(1, 2)                                         => 3
          "abc".charAt(1)                                        => b
          "".isEmpty()                                           => true
          Thread.yield()                                         => null
          List.<String>of("a").get(0)                            => a
          new StringBuilder("x")                                 => x
          new StringBuilder("x").append(1)                       => x1
          new int[] {4, 5}.clone()[1]                            => 5
          (long) Math.abs(-2.5)                                  => 2
          -Math.abs(2)                                           => -2
          int a = 1, b = 2; a < b                                => true
          int a = 1, b = 2; a < b == b > a                       => true
          int a = 1, b = 2; a < b && b > a                       => true
          int a = 3                                              => null
          int a; a = 4                                           => 4
          int a = 1; a++; a += 2; ++a                            => 5
          long w = 1; w <<= 40; w                                => 1099511627776
          int p[] = {1, 2}, q = 3, r[][]; p[1] + q + "" + r      => 5null
          boolean no; char c; double d; String s; no + " " + (int) c + d + s => false 00.0null
          static final int K = 2; private static int twice(int n) { return K * n; } twice(4) => 8
          Map<String, List<Integer>> m = new HashMap<String, List<Integer>>(), m2 = m; m2 => {}
          @SuppressWarnings("all") public enum Suit { A, B }; Suit.B => B
          @interface Marker {} Marker.class.getSimpleName()      => Marker
          <T extends Comparable<T>> T most(T x, T y) { return x.compareTo(y) > 0 ? x : y; } most("a", "b") => b
          int total(int... all) { return all.length; } total(1, 2, 3) => 3
          int t = 0; for (int i = 0; i < 4; i++) t += i; t       => 6
          int t = 0; do t++; while (t < 3); if (t > 9) t = 0; else if (t > 2) t = 7; else t = 1; t => 7
          int t = 0; out: for (;;) { for (;;) { t++; break out; } } t => 1
          int t = 0; try { t = 1 / t; } catch (Exception e) { t = 5; } finally { t++; } t => 6
          int t = 2; switch (t) { case 2 -> "two"; default -> "other"; } => two
          int t = 2; switch (t) { case 2: t = 9; } t             => 9
          int t = 1; for (var x : List.of(1)) t++; var x = "s"; x + t => s2
          var x = 1; List.of(5).stream().map(x -> x + 1).toList() => [6]
          var x = 1; { int y = 1, x = 2; } x                     => 1
          int n = 0; Runnable up = () -> n++; up.run(); up.run(); n => 2
          var o = new Object() { int hits = 3; }; o.hits         => 3
          Function<Integer, Integer> fac = k -> k < 2 ? 1 : k * fac.apply(k - 1); fac.apply(5) => 120
          Stream.of("b", "a").map(StringBuilder::new).map(StringBuilder::length).toList() => [1, 1]
          int t = 1; if (t > 0) return; t = 2; t                 => null
          var record = 1; var sealed = 2; record + sealed        => 3
          String größe = "数据"; größe                            => 数据
          import java.text.*; import static java.lang.Math.PI; new DecimalFormat("0").format(PI) => 3
          """)
  void showsTheLastExpression(String code, String shown) {
    assertThat(cells.run(code)).isEqualTo(shown);
  }

  @Test
  void textBlocksAndLeadingDotsAreOneExpression() {
    assertThat(
            cells.run(
                """
                var text = \"""
                    a; } // b \\\"""
                    \""";
                text
                    // a note
                    .strip()
                """))
        .isEqualTo("a; } // b \"\"\"");
    assertThat(cells.run("// nothing")).isEqualTo("null");
  }

  @Test
  void inferredTypesLastIntoLaterCells() {
    cells.run(
        "interface Pet { String noise(); } record Cat(String noise) implements Pet {}",
        "record Dog(String noise) implements Pet {}",
        """
        var pets = List.of(new Cat("miau"), new Dog("woof"));
        var mixed = Map.of("a", 1, "b", 2.5);
        var kind = "".getClass();
        var counter = new Object() { int hits; int hit() { return ++hits; } };
        var task = new Runnable() { public void run() {} }; task.run();
        var entry = Map.entry("k", new int[][] {{1}});
        var either = pets.isEmpty() ? 1 : "s";
        """);
    assertThat(cells.run("pets.get(1).noise() + mixed.get(\"b\").intValue() + counter.hit()"))
        .isEqualTo("woof21");
    assertThat(List.of("pets", "mixed", "kind", "task", "entry", "either"))
        .map(name -> cells.evaluator.variable(name).orElseThrow().type())
        .containsExactly(
            "List<Pet>",
            "Map<String, Number>",
            "Class<? extends String>",
            "Runnable",
            "Map.Entry<String, int[][]>",
            "Object");
  }

  @Test
  void ownNamesWinOverImports() {
    cells.run("record Row(int n) {} double avg(String text) { return 1.5; }");
    assertThat(cells.run("new Row(1) + \" \" + avg(\"x\")")).isEqualTo("Row[n=1] 1.5");
    assertThat(cells.error("avg(lit(1))")).contains("functions.avg(...)");
  }

  @Test
  void aDefinedVariableHasItsType() {
    cells.evaluator.define("given", "java.util.List<String>", List.of("abc"));
    assertThat(cells.run("given.get(0).length()")).isEqualTo("3");
    assertThat(cells.evaluator.variables())
        .contains(new Variable("given", "List<String>", List.of("abc")));
  }

  @Test
  void warmingUpKeepsNothing() {
    cells.evaluator.warmUp("int warm() { return 1 / 0; } var cold = warm(); List.of(cold).size()");
    assertThat(cells.evaluator.variable("cold")).isEmpty();
    assertThat(cells.error("warm()")).contains("cannot find symbol");
  }
}
