package dev.cortado.magics.table;

import static dev.cortado.magics.Pandas.pd;

import dev.cortado.dataframe.Styler;
import dev.cortado.dataframe.Tabular;
import dev.cortado.dataframe.internal.render.SharedSecrets;
import dev.cortado.dataframe.internal.render.table.Preview;
import dev.cortado.dataframe.internal.render.table.ShownTable;
import dev.cortado.kernel.cell.Notebook;
import dev.cortado.kernel.cell.RunningCell;
import dev.cortado.kernel.display.Html;
import dev.cortado.magics.view.ViewParts;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.spark.sql.Dataset;
import org.dflib.jjava.jupyter.kernel.display.DisplayData;
import org.dflib.jjava.jupyter.kernel.display.RenderContext;
import org.dflib.jjava.jupyter.kernel.display.Renderer;
import org.dflib.jjava.jupyter.kernel.display.mime.MIMEType;

/**
 * Shows anything with rows as an HTML table with a plain-text twin, and with the id by which the
 * JupyterLab extension makes it live.
 */
public final class Tables {
  private static final String LIVE = "application/vnd.cortado.table+json";
  private static final LiveTables HELD = new LiveTables();

  private Tables() {}

  /** With {@code watch} for a streaming Dataset. It gives a view that has a display id. */
  public static void install(Notebook notebook, Function<Dataset<?>, DisplayData> watch) {
    notebook.watch(HELD);
    notebook.comms().listen("cortado.table", new TableRequests(notebook, HELD));
    Renderer renderer = notebook.displays().renderer();
    for (Class<?> type : List.of(Dataset.class, Tabular.class)) {
      renderer
          .createRegistration(type)
          .preferring(MIMEType.TEXT_HTML, MIMEType.TEXT_PLAIN)
          .register(
              (value, context) -> {
                if (value instanceof Dataset<?> stream && stream.isStreaming()) {
                  context.getOutputContainer().assign(watch.apply(stream));
                } else {
                  render(value, context);
                }
              });
    }
    renderer
        .createRegistration(Styler.class)
        .preferring(MIMEType.TEXT_HTML, MIMEType.TEXT_PLAIN)
        .register(
            (table, context) -> {
              context.renderIfRequested(MIMEType.TEXT_PLAIN, table::toString);
              context.renderIfRequested(
                  MIMEType.TEXT_HTML, () -> ViewParts.block("overflow-x:auto", table.toHtml()));
            });
  }

  /** The first rows of a Dataset or a Tabular, which runs the query for those. */
  public static DisplayData of(Object table, int rows) {
    return bundle(show(table, rows).preview());
  }

  /** The same as a live table, with the code that makes the table if that is known. */
  public static DisplayData live(Object table, int rows, Optional<String> source) {
    return live(table, rows, () -> source);
  }

  /** Text that is at hand, as a table. */
  public static DisplayData ofText(List<String> names, List<List<String>> rows) {
    return bundle(Preview.ofText(names, rows));
  }

  static ShownTable show(Object table, int rows) {
    return SharedSecrets.show(pd.options(), table, rows);
  }

  private static void render(Object table, RenderContext context) {
    int rows = pd.options().maxRows();
    if (context.wantsDataRenderedAs(MIMEType.TEXT_HTML)
        && context.wantsDataRenderedAs(MIMEType.TEXT_PLAIN)) {
      RunningCell cell = Notebook.current().cell();
      context.getOutputContainer().assign(live(table, rows, () -> cell.expressionOf(table)));
      return;
    }
    Preview preview = show(table, rows).preview();
    context.renderIfRequested(MIMEType.TEXT_PLAIN, preview::toText);
    context.renderIfRequested(MIMEType.TEXT_HTML, () -> HtmlTable.write(preview));
  }

  private static DisplayData live(Object table, int rows, Supplier<Optional<String>> source) {
    ShownTable shown = show(table, rows);
    DisplayData bundle = bundle(shown.preview());
    HELD.hold(shown, table, bundle.getData(MIMEType.TEXT_HTML).toString(), source)
        .ifPresent(id -> bundle.putData(LIVE, Map.of("id", id)));
    return bundle;
  }

  private static DisplayData bundle(Preview preview) {
    return Html.bundle(HtmlTable.write(preview), preview.toText());
  }
}
