package dev.cortado.kernel.protocol;

import dev.cortado.kernel.cell.Comms;
import dev.cortado.kernel.cell.Notebook;
import dev.cortado.kernel.display.Json;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.dflib.jjava.jupyter.channels.DefaultReplyEnvironment;
import org.dflib.jjava.jupyter.channels.ReplyEnvironment;
import org.dflib.jjava.jupyter.kernel.comm.Comm;
import org.dflib.jjava.jupyter.messages.Message;
import org.dflib.jjava.jupyter.messages.MessageType;

/** Hands comm messages to the notebook's comms. */
final class CommRequests {
  private final Notebook notebook;
  private final Comms comms;
  private final Publisher iopub;

  CommRequests(Notebook notebook, Publisher iopub) {
    this.notebook = notebook;
    this.comms = notebook.comms();
    this.iopub = iopub;
    comms.setIOPubChannel(iopub);
  }

  Map<String, Function<Request, Map<String, Object>>> handlers() {
    return Map.of(
        "comm_open", forward(MessageType.COMM_OPEN_COMMAND, comms::handleCommOpenCommand),
        "comm_msg", forward(MessageType.COMM_MSG_COMMAND, comms::handleCommMsgCommand),
        "comm_close", forward(MessageType.COMM_CLOSE_COMMAND, comms::handleCommCloseCommand),
        "comm_info_request", this::list);
  }

  /**
   * For the control channel, where a table can reach the kernel while a cell runs. These messages
   * do not become the parent of what that cell sends.
   */
  Map<String, Function<Request, Map<String, Object>>> urgentHandlers() {
    return Map.of(
        "comm_open",
        handler(MessageType.COMM_OPEN_COMMAND, comms::handleCommOpenCommand),
        "comm_msg",
        request -> {
          comms.deliverUrgently(
              request.text("comm_id", ""), request.content().getAsJsonObject("data"));
          return Map.of();
        });
  }

  private Map<String, Object> list(Request request) {
    Map<String, Object> open = new HashMap<>();
    for (Comm comm : comms) {
      if (comm.getTargetName().equals(request.text("target_name", comm.getTargetName()))) {
        open.put(comm.getID(), Map.of("target_name", comm.getTargetName()));
      }
    }
    return Map.of("comms", open);
  }

  private <T> Function<Request, Map<String, Object>> forward(
      MessageType<T> type, BiConsumer<ReplyEnvironment, Message<T>> handler) {
    return request -> {
      comms.setMessageContext(request);
      return handler(type, handler).apply(request);
    };
  }

  private <T> Function<Request, Map<String, Object>> handler(
      MessageType<T> type, BiConsumer<ReplyEnvironment, Message<T>> handler) {
    return request -> {
      notebook.awaitFeatures();
      ReplyEnvironment environment =
          new DefaultReplyEnvironment(iopub, iopub, request) {
            /** Saying busy and idle is up to the dispatcher. */
            @Override
            public void setBusyDeferIdle() {}
          };
      T content = Json.GSON.fromJson(request.content(), type.getContentType());
      handler.accept(environment, new Message<>(request, type, content, request.buffers(), null));
      return Map.of();
    };
  }
}
