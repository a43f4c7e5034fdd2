package dev.cortado.magics.table;

import static dev.cortado.magics.Pandas.pd;

import dev.cortado.dataframe.Styler;
import dev.cortado.dataframe.Tabular;
import dev.cortado.dataframe.internal.render.SharedSecrets;
import dev.cortado.dataframe.internal.render.table.Preview;
import dev.cortado.kernel.display.Html;
import dev.cortado.magics.view.ViewParts;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.sql.Dataset;
import org.dflib.jjava.jupyter.kernel.display.DisplayData;
import org.dflib.jjava.jupyter.kernel.display.Renderer;
import org.dflib.jjava.jupyter.kernel.display.mime.MIMEType;

/** Shows anything with rows as an HTML table with a plain-text twin. */
public final class Tables {
  private Tables() {}

  /** With {@code live} for a streaming Dataset. It gives a view that has a display id. */
  public static void register(Renderer renderer, Function<Dataset<?>, DisplayData> live) {
    for (Class<?> type : List.of(Dataset.class, Tabular.class)) {
      renderer
          .createRegistration(type)
          .preferring(MIMEType.TEXT_HTML, MIMEType.TEXT_PLAIN)
          .register(
              (value, context) -> {
                if (value instanceof Dataset<?> stream && stream.isStreaming()) {
                  context.getOutputContainer().assign(live.apply(stream));
                  return;
                }
                Preview preview = preview(value, pd.options().maxRows());
                context.renderIfRequested(MIMEType.TEXT_PLAIN, preview::toText);
                context.renderIfRequested(MIMEType.TEXT_HTML, () -> HtmlTable.write(preview));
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

  /** The first rows of a Dataset or a Tabular. Runs the query for those. */
  public static DisplayData of(Object table, int rows) {
    return bundle(preview(table, rows));
  }

  /** Text that is at hand, as a table. */
  public static DisplayData ofText(List<String> names, List<List<String>> rows) {
    return bundle(Preview.ofText(names, rows));
  }

  private static DisplayData bundle(Preview preview) {
    return Html.bundle(HtmlTable.write(preview), preview.toText());
  }

  private static Preview preview(Object table, int rows) {
    return SharedSecrets.preview(pd.options(), table, rows);
  }
}
