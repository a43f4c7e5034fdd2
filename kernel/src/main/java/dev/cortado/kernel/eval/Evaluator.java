package dev.cortado.kernel.eval;

import dev.cortado.kernel.UserError;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import jdk.jshell.JShell;
import jdk.jshell.Snippet;
import jdk.jshell.SnippetEvent;
import jdk.jshell.SourceCodeAnalysis.CompletionInfo;
import jdk.jshell.VarSnippet;
import jdk.jshell.execution.DirectExecutionControl;
import jdk.jshell.spi.ExecutionControl;
import jdk.jshell.spi.ExecutionControlProvider;
import jdk.jshell.spi.ExecutionEnv;
import org.jspecify.annotations.Nullable;

/** Runs the Java of cells on the calling thread. */
public final class Evaluator {
  private final CellClasses classes;
  private final JShell shell;
  private final Map<String, Class<?>> holders = new LinkedHashMap<>();
  private final Map<String, String> types = new LinkedHashMap<>();
  private @Nullable Method pending;

  public Evaluator(CellClasses classes, List<String> imports) {
    this.classes = classes;
    ExecutionControlProvider provider =
        new ExecutionControlProvider() {
          @Override
          public String name() {
            return "cortado";
          }

          @Override
          public ExecutionControl generate(ExecutionEnv env, Map<String, String> parameters) {
            return new Control();
          }
        };
    shell = JShell.builder().executionEngine(provider, Map.of()).build();
    imports.forEach(name -> shell.eval("import " + name + ";"));
  }

  /** Gives the value to show, or null. Throws whatever the code throws. */
  public @Nullable Object run(String code, int cell, int firstLine) throws Throwable {
    Object value = null;
    String rest = code;
    while (!rest.isBlank()) {
      CompletionInfo info = shell.sourceCodeAnalysis().analyzeCompletion(rest);
      String source = info.source() == null ? rest : info.source();
      rest = info.source() == null ? "" : info.remaining();
      pending = null;
      List<SnippetEvent> events = shell.eval(source);
      if (events.isEmpty()) {
        continue;
      }
      Snippet snippet = events.get(0).snippet();
      if (events.get(0).status() == Snippet.Status.REJECTED) {
        throw new UserError(
            shell.diagnostics(snippet).map(d -> d.getMessage(Locale.ROOT)).toList().toString());
      }
      value = null;
      if (pending != null) {
        if (snippet instanceof VarSnippet variable && !variable.name().startsWith("$")) {
          holders.put(variable.name(), pending.getDeclaringClass());
          types.put(variable.name(), variable.typeName());
        }
        try {
          value = pending.invoke(null);
        } catch (InvocationTargetException e) {
          throw e.getCause();
        }
      }
    }
    return code.strip().endsWith(";") ? null : value;
  }

  /** Declares a variable of {@code type}, written as in Java source, that holds {@code value}. */
  public void define(String name, String type, @Nullable Object value) {
    try {
      run(type + " " + name + ";", 0, 1);
      java.util.Objects.requireNonNull(holders.get(name)).getField(name).set(null, value);
    } catch (Throwable e) {
      throw new IllegalStateException(e);
    }
  }

  public List<Variable> variables() {
    return holders.keySet().stream().flatMap(name -> variable(name).stream()).toList();
  }

  public Optional<Variable> variable(String name) {
    try {
      Class<?> holder = holders.get(name);
      return holder == null
          ? Optional.empty()
          : Optional.of(new Variable(name, "" + types.get(name), holder.getField(name).get(null)));
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  public void addToClassPath(Path path) {
    classes.addLibrary(path);
    shell.addToClasspath(path.toString());
  }

  public void interrupt() {}

  public void warmUp(String code) {}

  public ErrorReport report(Throwable failure) {
    return new ErrorReport(
        failure.getClass().getSimpleName(), "" + failure.getMessage(), List.of("" + failure));
  }

  public List<Completion> complete(String code, int cursor) {
    return List.of();
  }

  public Optional<String> inspect(String code, int cursor) {
    return Optional.empty();
  }

  public Completeness isComplete(String code) {
    return Completeness.COMPLETE;
  }

  private final class Control extends DirectExecutionControl {
    @Override
    public void load(ClassBytecodes[] compiled) {
      for (ClassBytecodes one : compiled) {
        classes.add(one.name(), one.bytecodes());
      }
    }

    @Override
    public void addToClasspath(String path) {}

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
      return classes.loader().loadClass(name);
    }

    @Override
    protected String invoke(Method method) {
      pending = method;
      return "";
    }
  }
}
