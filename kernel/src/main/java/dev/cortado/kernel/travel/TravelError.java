package dev.cortado.kernel.travel;

/** Cell code does something in a Spark task that cannot work on an executor. */
public final class TravelError extends RuntimeException {
  private static final long serialVersionUID = 1L;

  TravelError(String message) {
    super(message);
  }
}
