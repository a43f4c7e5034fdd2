package dev.cortado.kernel.cell;

import com.google.gson.JsonObject;
import dev.cortado.kernel.display.Json;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.dflib.jjava.jupyter.kernel.comm.Comm;
import org.dflib.jjava.jupyter.kernel.comm.CommManager;
import org.dflib.jjava.jupyter.messages.Message;
import org.dflib.jjava.jupyter.messages.comm.CommCloseCommand;
import org.dflib.jjava.jupyter.messages.comm.CommMsgCommand;

/** The comms of tables, widgets and JJava extensions. Any thread may use it. */
public final class Comms extends CommManager {
  /** The kernel's end of a comm. */
  public interface Listener {
    /** A message in the shell's queue. No cell is running, and none starts until this returns. */
    void message(Link link, JsonObject data);

    /** A message on the control channel, which may come while a cell runs. It must not wait. */
    default void urgentMessage(Link link, JsonObject data) {}
  }

  /** One open comm. */
  public static final class Link extends Comm {
    private final Listener listener;

    private Link(CommManager comms, String id, String target, Listener listener) {
      super(comms, id, target);
      this.listener = listener;
    }

    /** Sends maps, lists and records as JSON. */
    public void post(Object data) {
      send(Json.GSON.toJsonTree(data).getAsJsonObject());
    }

    @Override
    protected void onMessage(Message<CommMsgCommand> message) {
      listener.message(this, message.getContent().getData());
    }

    @Override
    protected void onClose(Message<CommCloseCommand> message, boolean sending) {}
  }

  Comms() {
    targets = new ConcurrentHashMap<>();
    comms = new ConcurrentHashMap<>();
  }

  /** Whether there is a Jupyter client to talk to, which {@code cortado run} is not. */
  public boolean isConnected() {
    return iopub != null;
  }

  /** Answers the comms that clients open to a target. */
  public void listen(String target, Listener listener) {
    registerTarget(target, (comms, id, name, message) -> new Link(comms, id, name, listener));
  }

  /** Opens a comm to a target in the client, which {@linkplain #isConnected must be there}. */
  public Link open(
      String target, Map<String, Object> data, Map<String, Object> metadata, Listener listener) {
    return openComm(
        target,
        (comms, id, name, message) -> {
          JsonObject content = message.getContent().getData();
          Json.GSON.toJsonTree(data).getAsJsonObject().asMap().forEach(content::add);
          message.getNonNullMetadata().putAll(metadata);
          return new Link(comms, id, name, listener);
        });
  }

  public void deliverUrgently(String id, JsonObject data) {
    if (getCommByID(id) instanceof Link link) {
      link.listener.urgentMessage(link, data);
    }
  }
}
