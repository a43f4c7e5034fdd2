package dev.cortado.dataframe.internal.closure;

import dev.cortado.dataframe.internal.base.FrameException;
import java.io.IOException;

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

  /** Whether a function of any interface is pure, and reads nothing that can change. */
  public static boolean isConstant(Object function) {
    try (SnapshotOutput state = new SnapshotOutput(function)) {
      return !state.canChange() && Purity.of(state);
    } catch (IOException | RuntimeException e) {
      return false; // Spark reports it when it serializes the function.
    }
  }
}
