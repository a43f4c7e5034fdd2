package dev.cortado.kernel.eval;

import dev.cortado.kernel.link.ClassNames;
import dev.cortado.kernel.link.Slot;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Decides what becomes of each variable when a type is declared anew. Its value moves to the new
 * class if the fields are the same, and is lost if they are not. A value that we cannot look into,
 * such as a Dataset or a lambda, stays with the old class unless the fields have changed.
 */
final class TypeRedeclaration {
  /** In a signature, a generic class that is neither the notebook's nor a plain container. */
  private static final Pattern OPAQUE =
      Pattern.compile(
          "(?<![\\w/$])\\[*L(?!REPL/|java/util/[\\w/]*(List|Set|Map|Collection|Queue|Deque|Optional)<)"
              + "[\\w/$]+<");

  private final Scope scope;
  private final CellClasses classes;
  private final Slots slots;
  private final ClassVersions versions;
  private final Migration migration;

  private TypeRedeclaration(Scope scope, CellClasses classes, Slots slots) {
    this.scope = scope;
    this.classes = classes;
    this.slots = slots;
    this.versions = new ClassVersions(scope, classes);
    List<Object> values = new ArrayList<>();
    scope
        .all(Binding.Held.class)
        .map(variable -> classes.get(variable.slot()))
        .filter(Objects::nonNull)
        .forEach(values::add);
    this.migration = new Migration(versions, values);
  }

  /** Moves the values, which may run the notebook's code, and gives the scope that results. */
  static Scope settle(Scope scope, CellClasses classes, Slots slots) {
    TypeRedeclaration redeclaration = new TypeRedeclaration(scope, classes, slots);
    return scope.changed(
        List.of(), scope.all(Binding.Held.class).map(redeclaration::migrated).toList());
  }

  private Binding migrated(Binding.Held variable) {
    Slot slot = variable.slot();
    Object value = classes.get(slot);
    String signature = ClassNames.replaceReferences(slot.signature(), versions::currentName);
    boolean retyped = !signature.equals(slot.signature());
    if (!retyped && !migration.isOutdated(value)) {
      return variable;
    }
    boolean opaque = retyped && value != null && OPAQUE.matcher(signature).find();
    Optional<Class<?>> reshaped = opaque ? reshapedIn(slot.signature()) : reshapedIn(value);
    if (reshaped.isPresent()) {
      return new Binding.Lost(variable.name(), reshaped.get().getSimpleName(), variable.place());
    }
    return opaque ? variable : moved(variable, signature, value);
  }

  private Binding moved(Binding.Held variable, String signature, @Nullable Object value) {
    String descriptor =
        ClassNames.replaceReferences(variable.slot().descriptor(), versions::currentName);
    Slot slot = slots.of(variable.name(), descriptor, signature);
    try {
      classes.add(slot);
      classes.set(slot, migration.migrate(value));
    } catch (ReflectiveOperationException
        | RuntimeException
        | LinkageError
        | StackOverflowError e) {
      return variable; // It works as before; mixing it with the new class is explained then.
    }
    return new Binding.Held(
        slot, variable.type(), variable.place(), scope.environment().unitsIn(List.of(signature)));
  }

  private Optional<Class<?>> reshapedIn(@Nullable Object value) {
    return value == null ? Optional.empty() : migration.reshapedIn(value);
  }

  private Optional<Class<?>> reshapedIn(String signature) {
    return ClassNames.referencesIn(signature).stream()
        .<Class<?>>map(classes::load)
        .filter(versions::isReshaped)
        .findFirst();
  }
}
