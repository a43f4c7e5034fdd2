package dev.cortado.kernel.errors;

import dev.cortado.kernel.link.ClassNames;
import dev.cortado.kernel.syntax.SourcePosition;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Leads from a stack frame, also one from an executor, to the line of a cell. Thread-safe. */
public final class SourceLines {
  private final Map<String, Map<Integer, SourcePosition>> byUnit = new ConcurrentHashMap<>();

  public void add(String unit, Map<Integer, SourcePosition> lines) {
    byUnit.put(unit, Map.copyOf(lines));
  }

  Optional<SourcePosition> find(StackTraceElement frame) {
    return Optional.ofNullable(
        byUnit
            .getOrDefault(ClassNames.unitOf(frame.getClassName()), Map.of())
            .get(frame.getLineNumber()));
  }
}
