package dev.cortado.job;

import dev.cortado.dataframe.DataFrame;
import dev.cortado.job.catalyst.SqlText;
import dev.cortado.job.catalyst.VariableViews;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** Runs SQL that sees variables: frames as tables, and others as {@code :x}. Thread-safe. */
public final class VariableSql {
  private final VariableViews views = new VariableViews();

  /** A statement of {@code %%sql}, where a variable hides a saved table. */
  public Dataset<Row> inCell(
      SparkSession spark, SqlText.Statement statement, Map<String, @Nullable Object> variables) {
    return run(spark, statement.text(), statement, variables, statement.names());
  }

  /** The text of {@code pd.sql}, where a saved table hides a variable. */
  public Dataset<Row> inCall(
      SparkSession spark, String text, Map<String, @Nullable Object> variables) {
    List<SqlText.Statement> statements = SqlText.statements(text);
    if (statements.size() != 1) {
      return spark.sql(text); // For Spark's error.
    }
    SqlText.Statement statement = statements.get(0);
    List<String> names =
        frames(variables).keySet().stream()
            .flatMap(frame -> statement.names().stream().filter(frame::equalsIgnoreCase))
            .distinct()
            .filter(name -> !views.isSaved(spark, name))
            .toList();
    return run(spark, text, statement, variables, names);
  }

  private Dataset<Row> run(
      SparkSession spark,
      String text,
      SqlText.Statement statement,
      Map<String, @Nullable Object> variables,
      List<String> names) {
    Map<String, Object> arguments = new HashMap<>();
    // What follows a colon may also be a field's type; Spark names any parameter left unbound.
    statement.parameters().stream()
        .filter(variables::containsKey)
        .forEach(name -> arguments.put(name, SqlArguments.of(name, variables.get(name))));
    return views.during(
        spark,
        frames(variables),
        names,
        statement.definesView(),
        () ->
            arguments.isEmpty()
                ? spark.sql(text)
                : spark.sql(SqlText.withVersions(text, variables::get), arguments));
  }

  private static Map<String, Object> frames(Map<String, @Nullable Object> variables) {
    Map<String, Object> frames = new LinkedHashMap<>();
    variables.forEach(
        (name, value) -> {
          if (value instanceof Dataset || value instanceof DataFrame) {
            frames.put(name, value);
          }
        });
    return frames;
  }
}
