package dev.cortado.kernel.protocol;

import dev.cortado.kernel.Threads;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.function.BooleanSupplier;

/** Asks a client for a line on the stdin channel, which its own thread alone touches. */
final class Prompter {
  private static final int PATIENCE_MILLIS = 100;

  private final Channel stdin;
  private final ExecutorService thread = Threads.serial("cortado-stdin");

  Prompter(Channel stdin) {
    this.stdin = stdin;
  }

  /** The line typed, or nothing if the cell ends first: clients then take the prompt away. */
  Optional<String> ask(Request cell, BooleanSupplier running) throws InterruptedException {
    CompletableFuture<Optional<String>> answer = new CompletableFuture<>();
    thread.execute(
        () -> {
          try {
            answer.complete(exchange(cell, () -> running.getAsBoolean() && !answer.isDone()));
          } catch (RuntimeException e) {
            answer.completeExceptionally(e);
          }
        });
    try {
      return answer.get();
    } catch (ExecutionException e) {
      throw new IllegalStateException("The frontend's input could not be read.", e.getCause());
    } finally {
      answer.cancel(false);
    }
  }

  private Optional<String> exchange(Request cell, BooleanSupplier wanted) {
    while (stdin.receive(0).isPresent()) {
      // A late answer to an interrupted prompt must not answer this one.
    }
    if (wanted.getAsBoolean()) {
      stdin.post(cell, "input_request", Map.of("prompt", "", "password", false));
    }
    Optional<Request> reply = Optional.empty();
    while (reply.isEmpty() && wanted.getAsBoolean()) {
      reply = stdin.receive(PATIENCE_MILLIS);
    }
    return reply.map(message -> message.text("value", ""));
  }
}
