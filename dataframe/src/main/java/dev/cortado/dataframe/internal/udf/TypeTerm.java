package dev.cortado.dataframe.internal.udf;

import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A type that is being worked out: a class with arguments, or an unknown that may get a value. */
final class TypeTerm {
  private final @Nullable Class<?> raw;
  private final List<TypeTerm> arguments;
  private @Nullable TypeTerm value;

  private TypeTerm(@Nullable Class<?> raw, List<TypeTerm> arguments) {
    this.raw = raw;
    this.arguments = arguments;
  }

  static TypeTerm unknown() {
    return new TypeTerm(null, List.of());
  }

  /** The term of an erased type, whose arguments are unknown. */
  static TypeTerm of(Class<?> type) {
    if (type == Object.class) {
      return unknown();
    }
    if (type.isArray()) {
      Class<?> component = type.getComponentType();
      return new TypeTerm(component.isPrimitive() ? type : Object[].class, List.of(of(component)));
    }
    List<TypeTerm> arguments =
        Arrays.stream(type.getTypeParameters()).map(name -> unknown()).toList();
    return new TypeTerm(JavaType.boxed(type), arguments);
  }

  /** The term of a declared type. Its variables are looked up in {@code scope}, or added to it. */
  static TypeTerm of(Type type, Map<Type, TypeTerm> scope) {
    if (type instanceof ParameterizedType generic) {
      return new TypeTerm(
          (Class<?>) generic.getRawType(),
          Arrays.stream(generic.getActualTypeArguments()).map(each -> of(each, scope)).toList());
    }
    if (type instanceof GenericArrayType array) {
      return of(array.getGenericComponentType(), scope).array();
    }
    if (type instanceof WildcardType wildcard) {
      Type[] lower = wildcard.getLowerBounds();
      return of(lower.length > 0 ? lower[0] : wildcard.getUpperBounds()[0], scope);
    }
    return type instanceof Class<?> plain
        ? of(plain)
        : scope.computeIfAbsent(type, variable -> unknown());
  }

  TypeTerm array() {
    return new TypeTerm(Object[].class, List.of(this));
  }

  /** The values that this term gives to the type variables of one of its supertypes. */
  Map<Type, TypeTerm> scopeOf(Class<?> supertype) {
    TypeTerm seen = resolved().seenAs(supertype);
    Map<Type, TypeTerm> scope = new HashMap<>();
    TypeVariable<?>[] variables = supertype.getTypeParameters();
    for (int i = 0; seen != null && i < variables.length; i++) {
      scope.put(variables[i], seen.arguments.get(i));
    }
    return scope;
  }

  /** Notes that a value of type {@code actual} is used where this type is expected. */
  void accept(TypeTerm actual) {
    TypeTerm expected = resolved();
    TypeTerm given = actual.resolved();
    if (expected.equals(given)) {
      return;
    }
    if (expected.raw == null) {
      expected.bind(given);
      return;
    }
    if (given.raw == null) {
      given.bind(expected);
      return;
    }
    TypeTerm up = given.seenAs(expected.raw);
    TypeTerm down = up != null ? expected : expected.seenAs(given.raw);
    if (down != null) {
      List<TypeTerm> others = (up != null ? up : given).arguments;
      for (int i = 0; i < others.size(); i++) {
        down.arguments.get(i).accept(others.get(i));
      }
    }
    if (up == null && raw == null) {
      widen(expected, given);
    }
  }

  JavaType toJavaType() {
    TypeTerm known = resolved();
    if (known.raw == null) {
      return JavaType.UNKNOWN;
    }
    if (known.raw.isArray()) {
      return known.raw == Object[].class
          ? known.arguments.get(0).toJavaType().array()
          : JavaType.of(known.raw);
    }
    return new JavaType(known.raw, known.arguments.stream().map(TypeTerm::toJavaType).toList());
  }

  private TypeTerm resolved() {
    return value == null ? this : value.resolved();
  }

  private void bind(TypeTerm term) {
    if (!term.contains(this)) {
      value = term;
    }
  }

  private boolean contains(TypeTerm unknown) {
    TypeTerm known = resolved();
    return known.equals(unknown) || known.arguments.stream().anyMatch(a -> a.contains(unknown));
  }

  /** This unknown has met two classes, as in {@code List.of(1, 2.5)}: it takes what both are. */
  private void widen(TypeTerm first, TypeTerm second) {
    TypeTerm common = new TypeTerm(Object.class, List.of());
    for (Class<?> candidate :
        List.of(Iterable.class, Map.class, Number.class, CharSequence.class)) {
      TypeTerm one = first.seenAs(candidate);
      TypeTerm other = second.seenAs(candidate);
      if (one != null && other != null) {
        one.accept(other);
        common = one;
      }
    }
    TypeTerm last = this;
    while (last.value != null && last.value.raw == null) {
      last = last.value;
    }
    last.value = common;
  }

  /** This type as one of its supertypes, as ArrayList of String is an Iterable of String. */
  private @Nullable TypeTerm seenAs(Class<?> supertype) {
    if (raw == null || !supertype.isAssignableFrom(raw)) {
      return null;
    }
    if (raw == supertype) {
      return this;
    }
    List<Type> parents = new ArrayList<>(List.of(raw.getGenericInterfaces()));
    if (raw.getGenericSuperclass() != null) {
      parents.add(raw.getGenericSuperclass());
    }
    Map<Type, TypeTerm> scope = scopeOf(raw);
    for (Type parent : parents) {
      TypeTerm seen = of(parent, scope).seenAs(supertype);
      if (seen != null) {
        return seen;
      }
    }
    return null;
  }
}
