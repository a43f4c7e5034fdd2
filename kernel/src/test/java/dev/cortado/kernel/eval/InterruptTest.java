package dev.cortado.kernel.eval;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InterruptTest {
  private static Cells cells;

  @BeforeAll
  static void start(@TempDir Path directory) {
    cells = new Cells(directory);
    cells.run("int kept = 5; long fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "while (true) {}",
        "long turns = 0; do turns++; while (turns > 0);",
        "Thread.sleep(600_000)",
        "while (true) { try { Thread.sleep(600_000); } catch (Throwable e) {} }",
        "fib(200)",
        "Stream.generate(Math::random).count()",
        "IntStream.range(0, 8).parallel().forEach(i -> { while (i >= 0) {} })"
      })
  void stops(String code) throws Exception {
    CountDownLatch started = new CountDownLatch(1);
    cells.evaluator.define("started", CountDownLatch.class.getName(), started);
    FutureTask<String> error = new FutureTask<>(() -> cells.error("started.countDown(); " + code));
    Thread thread = new Thread(error);
    thread.setDaemon(true);
    thread.start();
    assertThat(started.await(20, SECONDS)).isTrue();
    cells.evaluator.interrupt();
    thread.interrupt();
    assertThat(error.get(20, SECONDS)).startsWith("Interrupted");
    assertThat(cells.run("kept + fib(3)")).isEqualTo("7");
  }

  @Test
  void anInterruptDuringCompilationHarmsNoFile() throws Throwable {
    Thread.currentThread().interrupt();
    try {
      cells.evaluator.run("class A { java.util.zip.Adler32 a; RelationalGroupedDataset g; }", 0, 1);
    } finally {
      assertThat(Thread.interrupted()).isTrue();
    }
    assertThat(cells.run("new A().a + \" \" + new java.util.zip.CRC32().getValue()"))
        .isEqualTo("null 0");
  }
}
