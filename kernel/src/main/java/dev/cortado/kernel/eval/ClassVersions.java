package dev.cortado.kernel.eval;

import dev.cortado.kernel.link.ClassNames;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.reflect.FieldUtils;

/** Relates the classes that values were made with to those that the notebook declares now. */
final class ClassVersions {
  private final Scope scope;
  private final CellClasses classes;
  private final Map<Class<?>, Boolean> old = new HashMap<>();
  private final Map<Class<?>, Boolean> reshaped = new HashMap<>();

  ClassVersions(Scope scope, CellClasses classes) {
    this.scope = scope;
    this.classes = classes;
  }

  static boolean isNotebooks(Class<?> type) {
    return type.getName().startsWith(ClassNames.PACKAGE + ".");
  }

  static List<Field> instanceFields(Class<?> type) {
    return FieldUtils.getAllFieldsList(type).stream()
        .filter(field -> !Modifier.isStatic(field.getModifiers()))
        .filter(field -> !field.isSynthetic() || field.getName().startsWith("this$"))
        .toList();
  }

  /** The internal name that a type declared directly in a cell goes by now. */
  String currentName(String internalName) {
    return scope
        .find(Binding.typeKey(ClassNames.hide(internalName)), Binding.Type.class)
        .map(Binding::link)
        .orElse(internalName);
  }

  /** The class that took this one's place, or the class itself. */
  Class<?> current(Class<?> type) {
    if (type.isArray()) {
      return current(type.getComponentType()).arrayType();
    }
    Class<?> outer = isNotebooks(type) ? type.getDeclaringClass() : null;
    if (outer == null) {
      return type;
    }
    if (outer.getEnclosingClass() == null) {
      return classes.load(currentName(type.getName().replace('.', '/')));
    }
    return Arrays.stream(current(outer).getDeclaredClasses())
        .filter(member -> member.getSimpleName().equals(type.getSimpleName()))
        .findFirst()
        .orElse(type);
  }

  /** Whether the class, or one that it extends or implements, has been replaced. */
  boolean isOld(Class<?> type) {
    Boolean known = old.get(type);
    if (known == null) {
      known =
          !current(type).equals(type)
              || (isNotebooks(type)
                  && Stream.concat(
                          Stream.ofNullable(type.getSuperclass()),
                          Arrays.stream(type.getInterfaces()))
                      .anyMatch(this::isOld));
      old.put(type, known);
    }
    return known;
  }

  /** Whether the current version has other fields, or has lost a constant of an enum. */
  boolean isReshaped(Class<?> type) {
    return reshaped.computeIfAbsent(
        type,
        unknown ->
            !shape(type).equals(shape(current(type)))
                || !constants(current(type)).containsAll(constants(type)));
  }

  private static Set<String> shape(Class<?> type) {
    return instanceFields(type).stream()
        .map(field -> ClassNames.hide(field.getGenericType().getTypeName()) + " " + field.getName())
        .collect(Collectors.toSet());
  }

  private static List<String> constants(Class<?> type) {
    return Arrays.stream(type.getDeclaredFields())
        .filter(Field::isEnumConstant)
        .map(Field::getName)
        .toList();
  }
}
