package dev.cortado.kernel.protocol;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.slf4j.LoggerFactory;

/**
 * Answers one channel's requests in turn, on that channel's thread. Busy and idle, the reply's
 * status, unknown requests and failing handlers are all dealt with here.
 */
final class Dispatcher {
  private static final String EXECUTE = "execute_request";

  /** Run All sends a message a cell, so the later ones may be on their way when the first fails. */
  private static final int STRAGGLER_MILLIS = 50;

  private final Channel channel;
  private final Publisher iopub;
  private final Map<String, Function<Request, Map<String, Object>>> handlers;
  private final Map<String, Function<Request, Map<String, Object>>> unannounced;
  private final Runnable shutDown;
  private final Deque<Request> behindFailure = new ArrayDeque<>();

  /** The {@code unannounced} get no status, as their idle would pass for a running cell's. */
  Dispatcher(
      Channel channel,
      Publisher iopub,
      Map<String, Function<Request, Map<String, Object>>> handlers,
      Map<String, Function<Request, Map<String, Object>>> unannounced,
      Runnable shutDown) {
    this.unannounced = unannounced;
    this.channel = channel;
    this.iopub = iopub;
    this.handlers = Map.copyOf(handlers);
    this.shutDown = shutDown;
  }

  void loop() {
    while (!Thread.currentThread().isInterrupted()) {
      try {
        Request waiting = behindFailure.poll();
        if (waiting != null) {
          answer(waiting, waiting.type().equals(EXECUTE));
        } else {
          channel.receive(-1).ifPresent(request -> answer(request, false));
        }
      } catch (RuntimeException | Error e) {
        log("A request was lost", e);
      }
    }
  }

  private void answer(Request request, boolean abort) {
    Function<Request, Map<String, Object>> quiet = unannounced.get(request.type());
    if (quiet != null) {
      handle(quiet, request);
      return;
    }
    iopub.status(request, "busy");
    try {
      Function<Request, Map<String, Object>> handler = handlers.get(request.type());
      if (handler == null) {
        return;
      }
      Map<String, Object> reply = abort ? Map.of("status", "aborted") : handle(handler, request);
      if (stopsTheQueue(request, reply)) {
        for (Optional<Request> next = channel.receive(STRAGGLER_MILLIS);
            next.isPresent();
            next = channel.receive(next.get().type().equals(EXECUTE) ? STRAGGLER_MILLIS : 0)) {
          behindFailure.add(next.get());
        }
      }
      if (request.type().endsWith("_request")) {
        channel.post(request, request.type().replace("_request", "_reply"), reply);
      }
    } finally {
      iopub.status(request, "idle");
    }
    if (request.type().equals("shutdown_request")) {
      shutDown.run();
    }
  }

  private static boolean stopsTheQueue(Request request, Map<String, Object> reply) {
    return request.type().equals(EXECUTE)
        && "error".equals(reply.get("status"))
        && request.flag("stop_on_error", true)
        && !request.flag("silent", false);
  }

  private static Map<String, Object> handle(
      Function<Request, Map<String, Object>> handler, Request request) {
    try {
      Map<String, Object> reply = new HashMap<>(handler.apply(request));
      reply.putIfAbsent("status", "ok");
      return reply;
    } catch (RuntimeException | Error e) {
      log("Could not answer a " + request.type(), e);
      return Map.of(
          "status", "error",
          "ename", e.getClass().getSimpleName(),
          "evalue", String.valueOf(e.getMessage()),
          "traceback", List.of(e.toString()));
    }
  }

  private static void log(String what, Throwable e) {
    LoggerFactory.getLogger(Dispatcher.class).error(what, e);
  }
}
