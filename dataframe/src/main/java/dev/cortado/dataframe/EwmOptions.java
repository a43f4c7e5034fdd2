package dev.cortado.dataframe;

import dev.cortado.dataframe.internal.base.FrameException;
import dev.cortado.dataframe.internal.catalyst.prefix.Exponential;
import dev.cortado.dataframe.internal.catalyst.prefix.WindowStatistic;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The keyword arguments of {@code ewm}. Exactly one of them says how fast weights decay. */
public final class EwmOptions {
  private final List<Double> alphas = new ArrayList<>();
  private boolean adjust = true;
  private boolean ignoreMissing;
  private int leastValues;

  EwmOptions() {}

  /** The centre of mass, 0 or more: alpha is 1 / (1 + com). */
  public EwmOptions com(double rows) {
    alphas.add(1 / (1 + rows));
    return this;
  }

  /** The span, 1 or more: alpha is 2 / (span + 1). */
  public EwmOptions span(double rows) {
    alphas.add(2 / (rows + 1));
    return this;
  }

  /** The rows after which a weight is halved. */
  public EwmOptions halflife(double rows) {
    alphas.add(1 - Math.exp(Math.log(0.5) / rows));
    return this;
  }

  /** The share of weight that is lost at each row, above 0 and up to 1. */
  public EwmOptions alpha(double share) {
    alphas.add(share);
    return this;
  }

  /** False gives the recursive form, y = (1 - alpha) y + alpha x. */
  public EwmOptions adjust(boolean wanted) {
    adjust = wanted;
    return this;
  }

  /** True lets a missing value leave the weights as they are. */
  public EwmOptions ignoreNa(boolean wanted) {
    ignoreMissing = wanted;
    return this;
  }

  /** How many values must have come for a result. */
  public EwmOptions minPeriods(int values) {
    leastValues = values;
    return this;
  }

  Function<WindowStatistic.Kind, Exponential> weights() {
    if (alphas.size() != 1 || !(alphas.get(0) > 0 && alphas.get(0) <= 1)) {
      throw new FrameException(
          "ewm needs exactly one of span (1 or more), com (0 or more), halflife (above 0) and alpha (above 0, up to 1), as in ewm(o -> o.span(7)).");
    }
    return kind -> new Exponential(kind, alphas.get(0), adjust, ignoreMissing, leastValues);
  }
}
