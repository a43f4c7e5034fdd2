package dev.cortado.dataframe.internal.base;

/** A call or a file that cannot be used as given. The message says what, where, and the way on. */
public final class FrameException extends RuntimeException {

  public FrameException(String message) {
    super(message);
  }

  public FrameException(String message, Throwable cause) {
    super(message, cause);
  }
}
