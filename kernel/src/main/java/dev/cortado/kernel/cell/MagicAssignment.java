package dev.cortado.kernel.cell;

import dev.cortado.kernel.UserError;
import dev.cortado.kernel.syntax.CellScanner;
import java.lang.reflect.Modifier;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives a magic's value to a variable, as in {@code var added = %jars lib}. On the cell's thread.
 */
public final class MagicAssignment {
  private static @Nullable Object pending;

  private MagicAssignment() {}

  /** Called by the assignment that {@link #run} compiles. */
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // The cell names the type.
  public static <T> @Nullable T value() {
    return (T) pending;
  }

  static void run(Notebook notebook, CellScanner.Call call, @Nullable Object value) {
    String type = typeOf(value);
    String witness = call.target().matches("(final\\s+)?var\\s.*") ? "<" + type + ">" : "";
    // The call has a line of its own, so that an error shows only what the user typed.
    String code =
        "%s =\n%s.%svalue();".formatted(call.target(), MagicAssignment.class.getName(), witness);
    pending = value;
    try {
      notebook.run(code, call.lineNumber());
    } catch (ClassCastException | NullPointerException e) {
      throw new UserError(
          "%s gives %s, which `%s` cannot hold. Declare the variable with var."
              .formatted(
                  call.name(),
                  value == null ? "no value" : "a " + type.replaceAll("\\w+\\.", ""),
                  call.target()),
          e);
    } finally {
      pending = null;
    }
  }

  private static String typeOf(@Nullable Object value) {
    if (value instanceof List<?> items) {
      return items.stream().allMatch(String.class::isInstance)
          ? "java.util.List<String>"
          : "java.util.List<Object>";
    }
    Class<?> type = value == null ? Object.class : value.getClass();
    while (!Modifier.isPublic(type.getModifiers()) || type.getCanonicalName() == null) {
      type = type.getSuperclass();
    }
    return type.getCanonicalName();
  }
}
