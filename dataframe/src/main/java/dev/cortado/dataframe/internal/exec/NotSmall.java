package dev.cortado.dataframe.internal.exec;

/** Leaves the small-data path, for a query that turns out to need all of Spark. */
final class NotSmall extends RuntimeException {
  private static final long serialVersionUID = 1L;

  NotSmall() {
    super(null, null, false, false);
  }
}
