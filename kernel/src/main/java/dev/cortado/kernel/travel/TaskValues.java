package dev.cortado.kernel.travel;

import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Method;
import java.util.IdentityHashMap;
import org.apache.spark.TaskContext;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;

/**
 * The copies of notebook variables that arrived with one Spark task, owned by the task's thread.
 *
 * <p>Each task has its own, in local mode too: accumulators count on that, and a task then cannot
 * change the driver's objects in one mode and not in the other.
 */
public final class TaskValues {
  private static final ThreadLocal<TaskValues> CURRENT = new ThreadLocal<>();
  private static final TaskValues NONE = new TaskValues();
  private static final Object MISSING = new Object();

  // Not volatile, so that loops need not read it anew. It only ever spares its writer a look-up.
  private static @Nullable Thread cellThread;

  private final IdentityHashMap<Class<?>, @Nullable Object> values = new IdentityHashMap<>();

  private TaskValues() {}

  /** Notes that the calling thread runs cells, and so sees the variables themselves. */
  public static void runsCells() {
    cellThread = Thread.currentThread();
  }

  /** The calling task's values, or null outside a task. */
  public static @Nullable TaskValues current() {
    if (Thread.currentThread().equals(cellThread)) {
      return null;
    }
    TaskValues values = CURRENT.get();
    return values != null || TaskContext.get() == null ? values : NONE;
  }

  /** Comes before every assignment to a notebook variable from a method or a lambda. */
  public static void checkAssignment(String name) {
    if (TaskContext.get() != null) {
      throw new TravelError(
          "A Spark task assigns to the notebook variable `"
              + name
              + "`. A task has only a copy, so the change would be lost. Return the value, or"
              + " add it to an accumulator: var total = spark.sparkContext().longAccumulator();");
    }
  }

  /** The task's copy of the variable that the class {@code slot} holds on the driver. */
  public @Nullable Object get(Class<?> slot, String name) throws ReflectiveOperationException {
    Object value = values.getOrDefault(slot, MISSING);
    if (MISSING.equals(value)) {
      throw leftBehind("variable `" + name + "`");
    }
    if (value instanceof SerializedLambda lambda) {
      value = resolve(lambda, slot.getClassLoader());
      values.put(slot, value);
    }
    return value;
  }

  /** The values of the calling task, which are dropped when it ends. */
  static TaskValues open(TaskContext task) {
    TaskValues values = CURRENT.get();
    if (values == null) {
      values = new TaskValues();
      CURRENT.set(values);
      Thread thread = Thread.currentThread();
      Checkpoints.watch(task);
      TaskCompletionListener close =
          ended -> {
            CURRENT.remove();
            Checkpoints.release(thread);
          };
      task.addTaskCompletionListener(close);
    }
    return values;
  }

  /** The task's own code arrives first; objects that it reads later may bring older values. */
  void arrived(Class<?> slot, @Nullable Object value) {
    if (!values.containsKey(slot)) {
      values.put(slot, value);
    }
  }

  static TravelError leftBehind(String what) {
    return new TravelError(
        "The notebook's "
            + what
            + " did not come with this Spark task, because no lambda or function object of the"
            + " task leads to it. Use it in the task's lambda, or keep its value in a field.");
  }

  /** A lambda that reads the variable it is kept in is not yet whole when its luggage arrives. */
  private static Object resolve(SerializedLambda lambda, ClassLoader loader)
      throws ReflectiveOperationException {
    Method deserialize =
        loader
            .loadClass(lambda.getCapturingClass().replace('/', '.'))
            .getDeclaredMethod("$deserializeLambda$", SerializedLambda.class);
    deserialize.setAccessible(true);
    return deserialize.invoke(null, lambda);
  }
}
