package dev.cortado.kernel.closure;

import java.io.InvalidObjectException;
import java.io.ObjectStreamException;
import java.io.Serializable;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;

/**
 * The serial form of a record with the variables it reads: its own has room for components only.
 */
public final class SerializedRecord implements Serializable {
  private static final long serialVersionUID = 1L;

  @SuppressWarnings({"unused", "UnusedVariable"}) // Its work is done by being serialized.
  private final CapturedVariables captures;

  private final Class<?> type;

  @SuppressWarnings("serial") // As for any record, a component that is not Serializable fails.
  private final Object[] components;

  private SerializedRecord(CapturedVariables captures, Class<?> type, Object[] components) {
    this.captures = captures;
    this.type = type;
    this.components = components;
  }

  /** The body of a record's {@code writeReplace}. */
  public static Object of(Object record, CapturedVariables captures)
      throws ReflectiveOperationException {
    RecordComponent[] declared = record.getClass().getRecordComponents();
    Object[] values = new Object[declared.length];
    for (int i = 0; i < values.length; i++) {
      Field field = record.getClass().getDeclaredField(declared[i].getName());
      field.setAccessible(true);
      values[i] = field.get(record);
    }
    return new SerializedRecord(captures, record.getClass(), values);
  }

  private Object readResolve() throws ObjectStreamException {
    try {
      Constructor<?> canonical =
          type.getDeclaredConstructor(
              Arrays.stream(type.getRecordComponents())
                  .map(RecordComponent::getType)
                  .toArray(Class<?>[]::new));
      canonical.setAccessible(true);
      return canonical.newInstance(components);
    } catch (ReflectiveOperationException e) {
      throw (InvalidObjectException) new InvalidObjectException(type.getName()).initCause(e);
    }
  }
}
