package dev.cortado.magics.ipython;

import dev.cortado.kernel.JavaText;
import dev.cortado.kernel.cell.MagicCall;
import dev.cortado.kernel.cell.Notebook;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;
import org.dflib.jjava.jupyter.kernel.display.DisplayData;
import org.jspecify.annotations.Nullable;

/** {@code %time} and {@code %timeit}. */
public final class Timing {
  private static final Pattern OPTION = Pattern.compile("\\G\\s*-([nr])\\s*(\\d+)");
  private static final long RUN_NANOS = 200_000_000;
  private static final List<String> UNITS = List.of("ns", "µs", "ms", "s");

  /** Holds each result, so that the JIT compiler cannot drop the work as unused. */
  @SuppressWarnings("UnusedVariable")
  private static volatile @Nullable Object sink;

  /** Timed code that ends in an expression. */
  public interface Value {
    @Nullable Object compute() throws Exception;
  }

  /** Timed code that does not. */
  public interface Effect {
    void perform() throws Exception;
  }

  private Timing() {}

  /** Called by the code that {@code %timeit} compiles; Java picks the overload that fits. */
  public static Value timed(Value code) {
    return code;
  }

  /** The same for code with no value. */
  @SuppressWarnings("FunctionalInterfaceClash") // Lambdas with no parameters do not clash.
  public static Value timed(Effect code) {
    return () -> {
      code.perform();
      return null;
    };
  }

  static @Nullable Object once(MagicCall call) {
    Notebook notebook = call.notebook();
    Duration cpu = cpuTime();
    long start = System.nanoTime();
    Object value = notebook.run(call.line() + "\n" + call.body(), call.lineNumber());
    // A Dataset does its work when it is shown.
    DisplayData shown =
        value == null || call.assigned() ? null : notebook.displays().renderer().bundle(value);
    System.out.println(
        "Wall time: %s; CPU time of the kernel: %s"
            .formatted(text(System.nanoTime() - start), text(cpuTime().minus(cpu).toNanos())));
    return call.assigned() ? value : shown;
  }

  static @Nullable Object repeatedly(MagicCall call) throws Exception {
    long loops = 0;
    int runs = 7;
    int end = 0;
    for (Matcher option = OPTION.matcher(call.line()); option.find(); end = option.end()) {
      int count = Math.max(1, call.count(option.group(2)));
      loops = option.group(1).equals("n") ? count : loops;
      runs = option.group(1).equals("r") ? count : runs;
    }
    Value code = compile(call, call.line().substring(end) + "\n" + call.body());
    if (loops == 0) {
      loops = 1;
      while (nanos(code, loops) < RUN_NANOS) {
        loops *= 4;
      }
    }
    SummaryStatistics perLoop = new SummaryStatistics();
    for (int run = 0; run < runs; run++) {
      perLoop.addValue(nanos(code, loops) / (double) loops);
    }
    sink = null;
    System.out.println(
        "%s ± %s per loop (mean ± std. dev. of %d runs, %d loops each)"
            .formatted(text(perLoop.getMean()), text(perLoop.getStandardDeviation()), runs, loops));
    return null;
  }

  /** Wraps the code in a lambda, with its closing expression, if it has one, in a second. */
  private static Value compile(MagicCall call, String code) {
    String bare = JavaText.mask(code).stripTrailing();
    if (bare.isBlank()) {
      throw call.misuse("There is no code to time.");
    }
    String timed = Timing.class.getName() + ".timed(() -> ";
    int last = JavaText.lastStatementStart(bare);
    String lambda =
        bare.substring(last).isBlank()
            ? timed + "{" + code + "\n})"
            : timed
                + "{"
                + code.substring(0, last)
                + " return "
                + timed
                + code.substring(last)
                + "\n).compute(); })";
    return (Value) Objects.requireNonNull(call.notebook().run(lambda, call.lineNumber()));
  }

  private static long nanos(Value code, long loops) throws Exception {
    long start = System.nanoTime();
    for (long loop = 0; loop < loops; loop++) {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      sink = code.compute();
    }
    return System.nanoTime() - start;
  }

  private static Duration cpuTime() {
    return ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO);
  }

  private static String text(long nanos) {
    return text((double) nanos);
  }

  private static String text(double nanos) {
    BigDecimal amount = new BigDecimal(nanos, new MathContext(3));
    int unit = 0;
    for (; unit < UNITS.size() - 1 && amount.longValue() >= 1000; unit++) {
      amount = amount.movePointLeft(3);
    }
    return amount.round(new MathContext(3)).toPlainString() + " " + UNITS.get(unit);
  }
}
