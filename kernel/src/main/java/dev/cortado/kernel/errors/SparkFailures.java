package dev.cortado.kernel.errors;

import java.io.NotSerializableException;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Takes out of Spark's exceptions what is about Spark and not about the user's query. */
final class SparkFailures {
  private static final Pattern WRAPPER =
      Pattern.compile(
          "Job aborted|Exception thrown in awaitResult|Multiple failures in stage materialization"
              + "|\\[FAILED_EXECUTE_UDF]");

  /** From a stack trace or a call site that is written into a message, to its end. */
  private static final Pattern TAIL =
      Pattern.compile("(?s)\\n(\\tat |Driver stacktrace:|Serialization stack:|== DataFrame ==).*");

  private static final Pattern NOISE =
      Pattern.compile(" ?SQLSTATE: \\w+|^Job aborted due to stage failure: ");

  private SparkFailures() {}

  /** Whether Spark wrote the message, as it does for what it could not serialize. */
  static boolean isSparks(Throwable failure) {
    return failure.getClass().getName().startsWith("org.apache.spark.")
        || failure instanceof NotSerializableException;
  }

  /** Whether it says nothing that its cause does not. */
  static boolean onlyWraps(Throwable failure) {
    String message = Objects.requireNonNullElse(failure.getMessage(), "");
    return isSparks(failure) && WRAPPER.matcher(message).lookingAt();
  }

  /** Whether it comes from using what an earlier Spark made. Spark has no one error for that. */
  static boolean isFromStoppedSpark(Throwable failure) {
    String message = Objects.requireNonNullElse(failure.getMessage(), "");
    return message.contains("stopped SparkContext")
        || message.contains("SparkContext.dagScheduler()\" is null")
        || message.contains("SparkEnv$.get()\" is null");
  }

  static String message(Throwable failure) {
    String message = Objects.requireNonNullElse(failure.getMessage(), "");
    if (failure.getClass().getName().endsWith(".ExtendedAnalysisException")) {
      message = StringUtils.substringBefore(message, ";\n"); // The plan follows.
    }
    return NOISE.matcher(TAIL.matcher(message).replaceFirst("")).replaceAll("").strip();
  }
}
