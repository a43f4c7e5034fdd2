package dev.cortado.magics;

import static org.apache.spark.sql.functions.desc;

import dev.cortado.dataframe.DataFrame;
import dev.cortado.dataframe.DataFrames;
import dev.cortado.dataframe.engine.Queries;
import dev.cortado.kernel.cell.Notebook;
import dev.cortado.magics.table.Tables;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.SparkSession;

/**
 * Exercises javac and Catalyst on made-up rows while the user reads or types, so that the JIT
 * compiler has seen them before the next cell. Nothing is kept, and no Spark job runs.
 */
public final class WarmUp {
  private static final int ROUNDS = 12;

  private static final String ROWS =
      "select id, cast(id % 7 as string) k, id / 3 v from range(0, 3000, 1, 1)";

  private static final String CODE =
      "pd.sql(\"\").query(\"\").groupBy(\"k\").mean(\"v\").sortValues(desc(\"v\"))";

  private static final List<UnaryOperator<DataFrame>> QUERIES =
      List.of(
          rows -> rows.query("v > 10"),
          rows -> rows.query("id > 5").groupBy("k").mean("v").sortValues(desc("v")),
          rows -> rows.merge(rows.groupBy("k").size(), "k"),
          rows -> rows.get("k").valueCounts(),
          DataFrame::describe);

  private WarmUp() {}

  public static List<Runnable> steps(Notebook notebook) {
    List<Runnable> steps = new ArrayList<>();
    for (int round = 0; round < ROUNDS; round++) {
      steps.add(() -> notebook.evaluator().warmUp(CODE));
      for (UnaryOperator<DataFrame> query : QUERIES) {
        steps.add(() -> notebook.spark().sessionIfReady().ifPresent(spark -> show(spark, query)));
      }
    }
    return steps;
  }

  private static void show(SparkSession spark, UnaryOperator<DataFrame> query) {
    DataFrame rows = new DataFrames(spark).sql(ROWS);
    if (Queries.isSmall(rows.toDataset())) {
      Tables.of(query.apply(rows), 20);
    }
  }
}
