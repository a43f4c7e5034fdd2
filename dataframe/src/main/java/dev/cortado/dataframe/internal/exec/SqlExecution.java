package dev.cortado.dataframe.internal.exec;

import dev.cortado.dataframe.internal.exec.fast.FastPlan;
import java.lang.reflect.Field;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.SQLExecution;
import org.apache.spark.util.CallSite;
import org.apache.spark.util.LazyTry;
import scala.Option;

/** Opens Spark's SQL execution, so that listeners, audit tools and the UI hear of a query. */
public final class SqlExecution {
  private static final ThreadLocal<Boolean> WARMING_UP = ThreadLocal.withInitial(() -> false);

  /** What every session has on its bus. None of them passes a query on to anyone. */
  private static final Pattern BUILT_IN_LISTENER =
      Pattern.compile(
          "org\\.apache\\.spark\\.(.*AppStatusListener|HeartbeatReceiver|.*\\.SparkSession\\$.*"
              + "|.*\\.ExecutionListenerBus)|dev\\.cortado\\.kernel\\.spark\\.JobTracker.*");

  private SqlExecution() {}

  /**
   * Whether a listener, an event log or the UI would hear of a query. If none would, one that needs
   * no job is spared the execution, which takes a tenth of its time.
   */
  static boolean hasAudience(SparkSession session) {
    SparkContext context = session.sparkContext();
    return !WARMING_UP.get()
        && (session.listenerManager().listListeners().length > 0
            || context.ui().isDefined()
            || context.listenerBus().listeners().stream()
                .anyMatch(
                    heard -> !BUILT_IN_LISTENER.matcher(heard.getClass().getName()).matches()));
  }

  /** Runs queries on made-up rows, of which nobody is to hear. */
  public static void warmUp(Runnable queries) {
    WARMING_UP.set(true);
    try {
      queries.run();
    } finally {
      WARMING_UP.remove();
    }
  }

  /** Plans and compiles an unsorted aggregate as if its data were large, and runs no job. */
  public static void warmUpCompiler(Dataset<?> aggregate) {
    Query query = Query.of(aggregate);
    planning(
        query.session(),
        () ->
            QueryExecution.prepareExecutedPlan(query.session(), query.execution().sparkPlan())
                .execute());
  }

  static <T> T run(QueryExecution execution, Supplier<T> work) {
    return SQLExecution.withNewExecutionId(execution, Option.apply("collect"), work::get);
  }

  /** Listeners get the plans of the fast path, where Spark would make its own just to show them. */
  static <T> T run(QueryExecution plain, FastPlan fast, Supplier<T> work) {
    QueryExecution shown = new Query(plain.sparkSession(), plain.analyzed()).execution();
    preset(shown, "lazyOptimizedPlan", fast.optimized());
    preset(shown, "lazySparkPlan", fast.physical());
    preset(shown, "lazyExecutedPlan", fast.physical());
    return run(shown, work);
  }

  /** The constructor differs between releases, so a subclass cannot do this. */
  private static void preset(QueryExecution execution, String phase, Object plan) {
    try {
      Field field = QueryExecution.class.getDeclaredField(phase);
      field.setAccessible(true);
      field.set(execution, new LazyTry<>(() -> plan));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }

  /** With the session active, and with a call site, for want of which each RDD walks the stack. */
  static <T> T planning(SparkSession session, Supplier<T> work) {
    SparkContext context = session.sparkContext();
    List<String> unset =
        Stream.of(CallSite.SHORT_FORM(), CallSite.LONG_FORM())
            .filter(key -> context.getLocalProperty(key) == null)
            .toList();
    try {
      unset.forEach(key -> context.setLocalProperty(key, "fast path"));
      return session.withActive(work::get);
    } finally {
      unset.forEach(key -> context.setLocalProperty(key, null));
    }
  }
}
