package dev.cortado.kernel.cell;

import dev.cortado.kernel.syntax.CellScanner;
import dev.cortado.kernel.syntax.CellSource;
import dev.cortado.kernel.syntax.Snippet;
import dev.cortado.kernel.syntax.Splitter;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One run of a cell. */
public final class RunningCell {
  private final Optional<String> id;
  private final String code;
  private volatile WeakReference<@Nullable Object> result = new WeakReference<>(null);

  RunningCell(Optional<String> id, String code) {
    this.id = id;
    this.code = code;
  }

  /** What the frontend calls the cell. Editors say; tools that run a file do not. */
  public Optional<String> id() {
    return id;
  }

  public String code() {
    return code;
  }

  /** The same for each run of a cell: the frontend's id for it or, without one, its code. */
  public String identity() {
    return id.orElse(code);
  }

  /** The expression that the cell ends with, if that is what gave this value. */
  @SuppressWarnings("ReferenceEquality")
  public Optional<String> expressionOf(Object value) {
    List<CellScanner.Part> parts = CellScanner.scan(code, 1, name -> true);
    if (result.get() != value
        || parts.isEmpty()
        || !(parts.get(parts.size() - 1) instanceof CellScanner.Java java)) {
      return Optional.empty();
    }
    List<Snippet> snippets = new Splitter(new CellSource(java.code(), 0, 1)).snippets();
    Snippet last = snippets.get(snippets.size() - 1);
    return Optional.of(
        java.code()
            .substring(last.tokens().start(last.first()), last.tokens().end(last.end() - 1)));
  }

  void setResult(@Nullable Object value) {
    result = new WeakReference<>(value);
  }
}
