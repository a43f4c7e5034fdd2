package dev.cortado.dataframe.internal.closure;

import dev.cortado.dataframe.internal.base.FrameException;
import java.io.IOException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.api.java.function.FilterFunction;
import org.apache.spark.api.java.function.MapFunction;

/**
 * A function with the state that it read at one moment.
 *
 * @param isPure whether calling it again, or not at all, cannot be observed
 */
public record Closure(Object function, boolean isPure) {
  /**
   * Fixes what the Scala function of a UDF captures, and the notebook's variables and methods that
   * it uses, as they are now. A function that has no such state is returned as it is.
   */
  public static Closure capture(Object function, int arity) {
    try (SnapshotOutput state = new SnapshotOutput(function)) {
      boolean isPure = Purity.of(state);
      return new Closure(
          state.canChange() ? ScalaFunctions.of(arity, state.snapshot(arity, isPure)) : function,
          isPure);
    } catch (IOException e) {
      throw new FrameException(
          "The lambda uses an object that cannot be sent to executors: %s is not Serializable. Make the object inside the lambda, or let its class implement Serializable."
              .formatted(e.getMessage()),
          e);
    }
  }

  /** The same for the function of a Dataset's {@code map} or {@code filter}. */
  @SuppressWarnings("unchecked")
  public static Closure captureTyped(Object function) {
    if (!(function instanceof MapFunction || function instanceof FilterFunction)) {
      return capture(function, 1);
    }
    Object asScala =
        ScalaFunctions.of(
            1,
            values -> {
              try {
                return function instanceof MapFunction
                    ? ((MapFunction<Object, ?>) function).call(values[0])
                    : (Object) ((FilterFunction<Object>) function).call(values[0]);
              } catch (Exception e) {
                throw ExceptionUtils.asRuntimeException(e);
              }
            });
    Closure closure = capture(asScala, 1);
    return closure.function.equals(asScala) ? new Closure(function, closure.isPure) : closure;
  }
}
