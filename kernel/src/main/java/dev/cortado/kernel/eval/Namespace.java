package dev.cortado.kernel.eval;

import dev.cortado.kernel.closure.MethodTable;
import dev.cortado.kernel.errors.SourceLines;
import dev.cortado.kernel.link.ClassNames;
import dev.cortado.kernel.link.Slot;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The notebook as it is now, which steps change. Thread-safe; user code runs under no lock. */
final class Namespace {
  private final CellClasses classes;
  private final SourceLines lines;
  private final Set<Slot> captured = new HashSet<>();
  private volatile Scope scope;

  Namespace(CellClasses classes, SourceLines lines, Scope first) {
    this.classes = classes;
    this.lines = lines;
    this.scope = first;
  }

  Scope scope() {
    return scope;
  }

  /** Makes the same change to the scope as it is now, which code run since may have added to. */
  synchronized void apply(Step.Change change) {
    change.code().forEach(this::install);
    List<Binding> added = change.after().notIn(change.before());
    List<Binding> removed =
        change.before().notIn(change.after()).stream()
            .filter(old -> change.after().find(old.key(), Binding.class).isEmpty())
            .toList();
    for (Binding binding : added) {
      if (binding instanceof Binding.Method method) {
        MethodTable.define(classes.loader(), method.link(), ClassNames.dotted(method.holder()));
      }
      release(binding);
    }
    scope = scope.changed(removed, added);
  }

  /** Runs statements. Gives the value to show in a list, which is empty if they left by return. */
  List<@Nullable Object> run(Step.Run step) throws Throwable {
    install(step.code());
    step.variables().forEach(variable -> classes.add(variable.slot()));
    Iterator<Binding.Held> variables = step.variables().iterator();
    Runnable declared = () -> declare(variables.next());
    List<@Nullable Object> shown = new ArrayList<>();
    Consumer<@Nullable Object> show = shown::add;
    try {
      classes
          .load(step.code().unit().name())
          .getMethod(ClassNames.ENTRY, Runnable.class, Consumer.class)
          .invoke(null, declared, show);
    } catch (InvocationTargetException e) {
      throw e.getTargetException();
    }
    return shown;
  }

  private synchronized void declare(Binding.Held variable) {
    release(variable);
    scope = scope.with(variable);
  }

  private synchronized void install(Step.Code code) {
    classes.add(code.unit());
    lines.add(code.unit().name(), code.lines());
    captured.addAll(code.unit().captured());
  }

  /** Lets go of the value that a binding supersedes, unless a lambda or an object may use it. */
  private void release(Binding successor) {
    scope
        .find(successor.key(), Binding.Held.class)
        .filter(old -> !old.link().equals(successor.link()))
        .map(Binding.Held::slot)
        .filter(slot -> slot.descriptor().length() > 1 && !captured.contains(slot))
        .ifPresent(slot -> classes.set(slot, null));
  }
}
