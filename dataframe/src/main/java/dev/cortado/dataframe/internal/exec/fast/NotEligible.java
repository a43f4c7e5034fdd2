package dev.cortado.dataframe.internal.exec.fast;

/** Leaves a fast path, for a query that turns out to need all of Spark. */
public final class NotEligible extends RuntimeException {

  NotEligible() {
    super(null, null, false, false);
  }
}
