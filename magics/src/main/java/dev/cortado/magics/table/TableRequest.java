package dev.cortado.magics.table;

import com.google.gson.JsonObject;
import dev.cortado.kernel.UserError;
import dev.cortado.kernel.display.Json;
import java.util.Objects;

/** A message from the browser. lab/src/protocol.ts has the fields of each action. */
record TableRequest(JsonObject data) {
  /** Names the request in its reply. */
  String id() {
    return data.get("id") != null && data.get("id").isJsonPrimitive()
        ? data.get("id").getAsString()
        : "";
  }

  String action() {
    return get("action", String.class);
  }

  boolean has(String field) {
    return data.has(field);
  }

  <T> T get(String field, Class<T> type) {
    try {
      return Objects.requireNonNull(Json.GSON.fromJson(data.get(field), type));
    } catch (RuntimeException e) {
      throw new UserError("The request has no sound \"" + field + "\".", e);
    }
  }
}
