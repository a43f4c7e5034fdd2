package dev.cortado.magics.sql;

import static dev.cortado.magics.Pandas.pd;

import dev.cortado.dataframe.DataFrame;
import dev.cortado.kernel.UserError;
import dev.cortado.kernel.cell.Magic;
import dev.cortado.kernel.cell.MagicCall;
import dev.cortado.kernel.cell.Notebook;
import dev.cortado.magics.Frames;
import dev.cortado.magics.catalyst.SqlText;
import dev.cortado.magics.catalyst.VariableViews;
import dev.cortado.magics.table.Tables;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.lang.model.SourceVersion;
import org.apache.spark.SparkRuntimeException;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.jspecify.annotations.Nullable;

/** {@code %%sql} and {@code %sql}. */
public final class SqlMagics {
  private static final Pattern OPTION = Pattern.compile("\\G\\s*(-[on]\\s+\\S+|-(?!-)\\S+)");

  private final VariableViews views = new VariableViews();

  private SqlMagics() {}

  public static List<Magic> all() {
    SqlMagics sql = new SqlMagics();
    return List.of(
        new Magic(
                "%%sql",
                "[-o name] [-n rows] [-q]",
                "Runs SQL statements and shows the last result.",
                sql::run)
            .withDetails(
                """
                `-o` keeps the result as a DataFrame variable, `-n` sets the rows shown, and `-q`
                shows nothing.

                A Dataset or DataFrame variable is a table of its name, unless a temporary view of
                yours has that name. `:x` is the Java variable `x`, bound as a value and never pasted
                in as text; a collection becomes an array, for `array_contains(:x, column)`.
                """),
        new Magic("%sql", "[-o name] [-n rows] [-q] statement", "`%%sql` on one line.", sql::run));
  }

  private @Nullable Object run(MagicCall call) {
    String kept = null;
    int rows = pd.options().maxRows();
    boolean quiet = false;
    int end = 0;
    for (Matcher option = OPTION.matcher(call.line()); option.find(); end = option.end()) {
      String[] words = option.group(1).split("\\s+", 2);
      switch (words.length + words[0]) {
        case "2-o" -> kept = variableName(call, words[1]);
        case "2-n" -> rows = call.count(words[1]);
        case "1-q" -> quiet = true;
        default -> throw call.misuse("\"" + words[0] + "\" is not an option, or lacks its value.");
      }
    }
    String sql =
        "\n".repeat(call.lineNumber() - 1)
            + call.line().substring(end).strip()
            + "\n"
            + call.body();

    Dataset<Row> result = null;
    for (SqlText.Statement statement : SqlText.statements(sql)) {
      result = run(call.notebook(), statement);
    }
    if (result == null) {
      throw call.misuse("There is no SQL to run.");
    }
    Object shown = result;
    if (kept != null) {
      shown = pd.of(result); // So that the table is in the variable's order, with its values.
      call.notebook().evaluator().define(kept, DataFrame.class.getName(), shown);
    }
    return quiet || result.schema().isEmpty() ? null : Tables.of(shown, rows);
  }

  private Dataset<Row> run(Notebook notebook, SqlText.Statement statement) {
    SparkSession spark = notebook.spark().session();
    views.update(spark, Frames.variables(notebook), statement.names());
    Map<String, Object> arguments = new HashMap<>();
    for (String name : statement.parameters()) {
      // What follows a colon may also be a field's type; Spark names any parameter left unbound.
      notebook
          .evaluator()
          .variable(name)
          .ifPresent(variable -> arguments.put(name, argument(name, variable.value())));
    }
    return arguments.isEmpty()
        ? spark.sql(statement.text())
        : spark.sql(statement.text(), arguments);
  }

  private static Column argument(String name, @Nullable Object value) {
    if (value instanceof Collection<?> items) {
      return functions.array(items.stream().map(it -> argument(name, it)).toArray(Column[]::new));
    }
    boolean isText = value instanceof CharSequence || value instanceof Enum;
    try {
      return functions.lit(isText ? String.valueOf(value) : value);
    } catch (SparkRuntimeException e) {
      throw new UserError(
          ":" + name + " cannot be a SQL value. Bind a number, text, date or a list of those.", e);
    }
  }

  private static String variableName(MagicCall call, String name) {
    if (!SourceVersion.isIdentifier(name) || SourceVersion.isKeyword(name)) {
      throw call.misuse("\"" + name + "\" cannot be the name of a Java variable.");
    }
    return name;
  }
}
