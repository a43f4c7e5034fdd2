package dev.cortado.kernel.protocol;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.util.List;
import org.dflib.jjava.jupyter.messages.Header;
import org.dflib.jjava.jupyter.messages.MessageContext;

/** A message from a client. Fields that it leaves out take the defaults that callers name. */
record Request(
    List<byte[]> identities,
    Header<?> header,
    String type,
    JsonObject metadata,
    JsonObject content,
    List<byte[]> buffers)
    implements MessageContext {

  String text(String field, String otherwise) {
    return text(content, field, otherwise);
  }

  boolean flag(String field, boolean otherwise) {
    return has(content, field) ? content.get(field).getAsBoolean() : otherwise;
  }

  int number(String field, int otherwise) {
    return has(content, field) ? content.get(field).getAsInt() : otherwise;
  }

  static String text(JsonObject object, String field, String otherwise) {
    return has(object, field) ? object.get(field).getAsString() : otherwise;
  }

  private static boolean has(JsonObject object, String field) {
    JsonElement value = object.get(field);
    return value != null && !value.isJsonNull();
  }

  @Override
  public List<byte[]> getIdentities() {
    return identities;
  }

  @Override
  public Header<?> getHeader() {
    return header;
  }
}
