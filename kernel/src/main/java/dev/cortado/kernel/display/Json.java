package dev.cortado.kernel.display;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonNull;
import com.google.gson.JsonPrimitive;
import com.google.gson.JsonSerializer;
import com.google.gson.ToNumberPolicy;
import com.google.gson.reflect.TypeToken;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalAmount;
import java.util.Map;
import org.dflib.jjava.jupyter.kernel.display.DisplayData;

/**
 * JSON as the JJava base needs it. The base's own Gson drops null members, and fails on NaN, {@code
 * java.time} values and any text that is not a String.
 */
public final class Json {
  private static final JsonSerializer<Object> AS_TEXT =
      (value, type, context) -> new JsonPrimitive(value.toString());
  private static final JsonSerializer<Number> FINITE_OR_NULL =
      (value, type, context) ->
          Double.isFinite(value.doubleValue()) ? new JsonPrimitive(value) : JsonNull.INSTANCE;

  public static final Gson GSON =
      new GsonBuilder()
          .serializeNulls()
          .disableHtmlEscaping()
          .setObjectToNumberStrategy(ToNumberPolicy.LONG_OR_DOUBLE)
          .registerTypeHierarchyAdapter(CharSequence.class, AS_TEXT)
          .registerTypeHierarchyAdapter(TemporalAccessor.class, AS_TEXT)
          .registerTypeHierarchyAdapter(TemporalAmount.class, AS_TEXT)
          .registerTypeAdapter(Double.class, FINITE_OR_NULL)
          .registerTypeAdapter(Float.class, FINITE_OR_NULL)
          .create();

  private Json() {}

  /** The bundle's {@code data}, {@code metadata} and, if it has an id, {@code transient}. */
  public static Map<String, Object> fields(DisplayData bundle) {
    // DisplayData has no way to list its contents but to be serialised.
    Map<String, Object> fields =
        GSON.fromJson(
            GSON.toJsonTree(new DisplayData(bundle)), new TypeToken<Map<String, Object>>() {});
    fields.remove("transient", null);
    return fields;
  }
}
