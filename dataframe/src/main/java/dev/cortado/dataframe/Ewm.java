package dev.cortado.dataframe;

import dev.cortado.dataframe.internal.catalyst.prefix.Exponential;
import dev.cortado.dataframe.internal.catalyst.prefix.WindowStatistic;
import dev.cortado.dataframe.internal.ops.MovingWindows;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Windows in which each earlier row weighs less, by a constant factor. No call here runs a job, and
 * large data stays in its partitions.
 *
 * @param <T> a Series or, for the windows of all number columns, a DataFrame
 */
public final class Ewm<T> {
  private final Target<T> target;
  private final Function<WindowStatistic.Kind, Exponential> weights;

  Ewm(Target<T> target, Consumer<EwmOptions> options) {
    this.target = target;
    this.weights = Operands.configured(new EwmOptions(), options).weights();
  }

  /** The weighted mean so far. */
  public T mean() {
    return of(WindowStatistic.Kind.MEAN);
  }

  /** The weighted variance, corrected for bias, so far. */
  public T var() {
    return of(WindowStatistic.Kind.VAR);
  }

  /** The weighted standard deviation, corrected for bias, so far. */
  public T std() {
    return of(WindowStatistic.Kind.STD);
  }

  private T of(WindowStatistic.Kind kind) {
    return target.each(
        field -> MovingWindows.exponential(target.rows(), field, weights.apply(kind)));
  }

  @Override
  public String toString() {
    return "Exponentially weighted windows. Go on with mean(), std() or var().";
  }
}
