package dev.cortado.magics.table;

import static dev.cortado.kernel.JavaText.literal;
import static java.util.stream.Collectors.joining;

import dev.cortado.dataframe.DataFrame;
import dev.cortado.dataframe.internal.render.table.TableView;
import dev.cortado.kernel.JavaText;
import dev.cortado.kernel.UserError;
import dev.cortado.kernel.eval.Variable;
import java.util.List;
import javax.lang.model.SourceVersion;
import org.apache.spark.sql.Dataset;

/** The calls that give a table as the browser shows it. */
final class ViewCode {
  private ViewCode() {}

  static String of(LiveTable table, ViewState state, List<Variable> variables) {
    TableView view = state.of(table.shown());
    state.filters().forEach(filter -> view.name(filter.column()));
    StringBuilder code = new StringBuilder(frame(table, variables));
    view.conditions().forEach(text -> code.append("\n    .query(" + literal(text) + ")"));
    List<TableView.SortKey> keys = state.sort();
    if (keys.isEmpty()) {
      return code.toString();
    }
    String names =
        keys.stream().map(key -> literal(view.name(key.column()))).collect(joining(", "));
    if (keys.stream().allMatch(TableView.SortKey::ascending)) {
      return code + "\n    .sortValues(" + names + ")";
    }
    return "%s\n    .sortValues(%s, o -> o.ascending(%s))"
        .formatted(
            code,
            keys.size() == 1 ? names : "List.of(" + names + ")",
            keys.stream().map(key -> Boolean.toString(key.ascending())).collect(joining(", ")));
  }

  /** A variable that holds this very table is surer than code whose variables may have changed. */
  @SuppressWarnings("ReferenceEquality")
  private static String frame(LiveTable table, List<Variable> variables) {
    Object value = table.value();
    String source =
        variables.stream()
            .filter(variable -> variable.value() == value)
            .map(Variable::name)
            .findFirst()
            .or(() -> table.source().get().filter(code -> !SourceVersion.isIdentifier(code)))
            .orElseThrow(
                () ->
                    new UserError(
                        "No variable holds this table, or none does any more. Put it in one, and show that."));
    if (value instanceof Dataset) {
      // A SQL cell shows a Dataset, and names the call that gives its frame.
      return JavaText.mask(source).matches("pd\\.sql\\(\"+\\)") ? source : "pd.of(" + source + ")";
    }
    String masked = JavaText.mask(source).replaceAll("(?s)\\(.*\\)", "()");
    String operand = masked.matches("[\\w$][\\w$.()\\s]*") ? source : "(" + source + ")";
    return value instanceof DataFrame ? operand : operand + ".toFrame()";
  }
}
