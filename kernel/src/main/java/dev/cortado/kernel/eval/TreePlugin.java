package dev.cortado.kernel.eval;

import com.sun.source.util.JavacTask;
import com.sun.source.util.Plugin;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import java.net.URL;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * A javac plugin that lets us read the trees of a run that JShell makes anyway. JShell's own API
 * gives types only as text, and runs the compiler again for each. It is public for javac alone.
 */
public final class TreePlugin implements Plugin {
  /** Names this plugin. A file in META-INF/services would add it to other builds' compilers too. */
  static final ClassLoader LOADER =
      new ClassLoader(TreePlugin.class.getClassLoader()) {
        private final List<URL> plugins =
            List.of(TreePlugin.class.getResource("javac-plugins.txt"));

        @Override
        public Enumeration<URL> getResources(String name) {
          return Collections.enumeration(
              name.endsWith(Plugin.class.getName()) ? plugins : List.of());
        }
      };

  private static final ThreadLocal<Consumer<Analysis>> READER = new ThreadLocal<>();

  public TreePlugin() {}

  /** Does the work, during which {@code reader} is given the first code that javac analyses. */
  static <T> T reading(Consumer<Analysis> reader, Supplier<T> work) {
    READER.set(reader);
    try {
      return work.get();
    } finally {
      READER.remove();
    }
  }

  @Override
  public String getName() {
    return "cortado";
  }

  @Override
  public boolean autoStart() {
    return true;
  }

  @Override
  public void init(JavacTask task, String... arguments) {
    task.addTaskListener(
        new TaskListener() {
          @Override
          public void finished(TaskEvent event) {
            Consumer<Analysis> reader = READER.get();
            if (reader != null && event.getKind() == TaskEvent.Kind.ANALYZE) {
              READER.remove();
              reader.accept(new Analysis(task, event.getCompilationUnit()));
            }
          }
        });
  }
}
