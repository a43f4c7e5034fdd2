package dev.cortado.dataframe.internal.udf;

import java.io.Serializable;
import java.lang.invoke.MethodType;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * A generic Java type in a form that can go to executors. {@code Object} stands for "not known".
 *
 * @param arguments the type arguments or, for an array, the component type
 */
record JavaType(Class<?> raw, List<JavaType> arguments) implements Serializable {
  static final JavaType UNKNOWN = new JavaType(Object.class, List.of());

  static JavaType of(Type type) {
    if (type instanceof Class<?> plain) {
      return new JavaType(
          plain, plain.isArray() ? List.of(of(plain.getComponentType())) : List.of());
    }
    if (type instanceof ParameterizedType generic) {
      return new JavaType(
          (Class<?>) generic.getRawType(),
          Arrays.stream(generic.getActualTypeArguments()).map(JavaType::of).toList());
    }
    if (type instanceof GenericArrayType array) {
      return of(array.getGenericComponentType()).array();
    }
    return type instanceof WildcardType wildcard ? of(wildcard.getUpperBounds()[0]) : UNKNOWN;
  }

  static Class<?> boxed(Class<?> type) {
    return MethodType.methodType(type).wrap().returnType();
  }

  JavaType array() {
    return new JavaType(raw.arrayType(), List.of(this));
  }

  JavaType argument(int index) {
    return index < arguments.size() ? arguments.get(index) : UNKNOWN;
  }

  boolean isSequence() {
    return (raw.isArray() && raw != byte[].class)
        || raw == Iterable.class
        || Collection.class.isAssignableFrom(raw);
  }

  boolean isMap() {
    return Map.class.isAssignableFrom(raw);
  }

  /** Whether this is what erasure leaves of a generic type, or of a choice between several. */
  boolean isVague() {
    if (isSequence() || isMap() || raw == Optional.class) {
      return arguments.isEmpty() || arguments.stream().anyMatch(JavaType::isVague);
    }
    return isGeneral(raw);
  }

  /** Whether values of unlike classes have this type in common, and nothing more. */
  static boolean isGeneral(Class<?> type) {
    return type == Object.class || type == Serializable.class || type == Comparable.class;
  }

  @Override
  public String toString() {
    if (raw.isArray()) {
      return argument(0) + "[]";
    }
    return arguments.isEmpty()
        ? raw.getSimpleName()
        : arguments.stream()
            .map(JavaType::toString)
            .collect(Collectors.joining(", ", raw.getSimpleName() + "<", ">"));
  }
}
