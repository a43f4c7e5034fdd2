package dev.cortado.magics.sql;

import dev.cortado.job.SqlArguments;
import dev.cortado.kernel.cell.Notebook;
import dev.cortado.kernel.eval.Variable;
import dev.cortado.magics.Frames;
import dev.cortado.magics.catalyst.SqlErrors;
import dev.cortado.magics.catalyst.SqlText;
import dev.cortado.magics.catalyst.VariableViews;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Runs SQL that sees the notebook's variables: frames as tables, and others as {@code :x}. */
final class NotebookSql {
  private final VariableViews views = new VariableViews();

  /** A statement of {@code %%sql}, where a variable hides a saved table. */
  Dataset<Row> inCell(Notebook notebook, SqlText.Statement statement) {
    return run(
        notebook, statement.text(), statement, Frames.variables(notebook), statement.names());
  }

  /** The text of {@code pd.sql}. A saved table hides a variable, so a job reads the same table. */
  Dataset<Row> inCall(Notebook notebook, String text) {
    SparkSession spark = notebook.spark().session();
    List<SqlText.Statement> statements = SqlText.statements(text);
    if (statements.size() != 1) {
      return spark.sql(text); // For Spark's error.
    }
    SqlText.Statement statement = statements.get(0);
    Map<String, Object> frames = Frames.variables(notebook);
    List<String> names =
        frames.keySet().stream()
            .flatMap(frame -> statement.names().stream().filter(frame::equalsIgnoreCase))
            .distinct()
            .filter(name -> !views.isSaved(spark, name))
            .toList();
    return run(notebook, text, statement, frames, names);
  }

  private Dataset<Row> run(
      Notebook notebook,
      String text,
      SqlText.Statement statement,
      Map<String, Object> frames,
      List<String> names) {
    SparkSession spark = notebook.spark().session();
    try {
      return views.during(
          spark,
          frames,
          names,
          statement.definesView(),
          () -> bound(notebook, text, statement.parameters()));
    } catch (Exception e) { // Scala throws checked exceptions without declaring them.
      SqlErrors.noteStatement(e, text);
      throw e;
    }
  }

  private static Dataset<Row> bound(Notebook notebook, String text, List<String> parameters) {
    SparkSession spark = notebook.spark().session();
    Map<String, Object> arguments = new HashMap<>();
    for (String name : parameters) {
      // What follows a colon may also be a field's type; Spark names any parameter left unbound.
      notebook
          .evaluator()
          .variable(name)
          .ifPresent(variable -> arguments.put(name, SqlArguments.of(name, variable.value())));
    }
    if (arguments.isEmpty()) {
      return spark.sql(text);
    }
    return spark.sql(
        SqlText.withVersions(
            text, name -> notebook.evaluator().variable(name).map(Variable::value).orElse(null)),
        arguments);
  }
}
