package dev.cortado.notebook;

import dev.cortado.kernel.cell.Notebook;
import java.util.function.Function;
import org.apache.spark.sql.SparkSession;
import org.dflib.jjava.jupyter.kernel.display.DisplayData;
import org.dflib.jjava.jupyter.kernel.display.Renderer;
import org.dflib.jjava.jupyter.kernel.display.mime.MIMEType;
import org.jspecify.annotations.Nullable;

/** The names that every cell starts with. */
public final class Builtins {
  /** The SparkSession. It is always the live one, also after Spark has restarted. */
  // Never read: the evaluator turns each use in a cell into a call of
  // NotebookSession.currentSpark().
  public static final @Nullable SparkSession spark = null;

  private Builtins() {}

  /**
   * Shows a value as if a cell ended with it. A Dataset or DataFrame runs a query for the rows that
   * are shown. Name MIME types to choose the form: {@code display("<b>hi</b>", "text/html")}.
   *
   * @return an id for {@code updateDisplay}
   */
  public static String display(@Nullable Object value, String... mimeTypes) {
    return Notebook.current().displays().show(value, mimeTypes);
  }

  /** Replaces what {@code display} showed under this id, in whichever cell it is. */
  public static void updateDisplay(String id, @Nullable Object value, String... mimeTypes) {
    Notebook.current().displays().update(id, value, mimeTypes);
  }

  /** What {@code display} would show, as a value. */
  public static DisplayData render(@Nullable Object value, String... mimeTypes) {
    return Notebook.current().displays().renderer().bundle(value, mimeTypes);
  }

  /** Clears this cell's output when the next output arrives. */
  public static void clearOutput() {
    Notebook.current().displays().clear();
  }

  /**
   * Shows values of a class as the HTML that {@code html} gives, in place of any renderer that the
   * class had. The HTML is used as it is, so escape any text in it.
   */
  public static <T> void registerRenderer(Class<T> type, Function<? super T, String> html) {
    getRenderer()
        .createRegistration(type)
        .preferring(MIMEType.TEXT_HTML)
        .register(
            (value, context) ->
                context.renderIfRequested(MIMEType.TEXT_HTML, () -> html.apply(value)));
  }

  /** JJava's renderer, for registering forms other than HTML. */
  public static Renderer getRenderer() {
    return Notebook.current().displays().renderer();
  }

  /** {@code System.out.printf}, as in IJava. */
  @SuppressWarnings("AnnotateFormatMethod") // The annotation's jar is not on a cell's class path.
  public static void printf(String format, Object... arguments) {
    System.out.printf(format, arguments);
  }
}
