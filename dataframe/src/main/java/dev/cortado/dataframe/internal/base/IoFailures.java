package dev.cortado.dataframe.internal.base;

import java.io.EOFException;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.util.zip.ZipException;

/** Puts failures of input and output into words. */
public final class IoFailures {
  private IoFailures() {}

  public static FrameException reading(String name, IOException failure) {
    if (failure instanceof CharacterCodingException) {
      return new FrameException(
          name + " is not in the encoding given. Try another, such as encoding(\"windows-1252\").",
          failure);
    }
    if (failure instanceof EOFException || failure instanceof ZipException) {
      return new FrameException(
          name + " is cut short or damaged (" + reason(failure) + "). Get the file again.",
          failure);
    }
    return new FrameException("Cannot read " + name + ": " + reason(failure) + ".", failure);
  }

  /** The first line of what a failure says, with no full stop. */
  public static String reason(Throwable failure) {
    if (failure instanceof AccessDeniedException) {
      return "permission denied";
    }
    String message = failure.getMessage();
    return message == null || message.isBlank()
        ? failure.getClass().getSimpleName()
        : firstLine(message);
  }

  public static String firstLine(String message) {
    return message.strip().lines().findFirst().orElse("").replaceFirst("[.:; ]+$", "");
  }
}
