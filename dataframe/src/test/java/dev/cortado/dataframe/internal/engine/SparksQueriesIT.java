package dev.cortado.dataframe.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cortado.dataframe.TestSpark;
import dev.cortado.dataframe.internal.base.FastPath;
import dev.cortado.dataframe.internal.engine.Engines.Share;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/**
 * Spark's own SQL tests and TPC-DS, with DuckDB against without. {@code -Dqueries} names
 * spark-sql's tests jar, which has both; {@code -Dzone} and {@code -Dansi} set the session.
 */
@EnabledIfSystemProperty(named = "queries", matches = ".+")
class SparksQueriesIT {
  /** The folders and files of the golden tests that are about queries, and need only views. */
  private static final String GOLDEN =
      System.getProperty(
          "files",
          "(?!.*(udf|udaf|udtf|scripting|explain|show|describe|random|sample|recurs|pipe|collat|variant|identifier))[\\w/.-]+\\.sql");

  private static final Pattern VIEW =
      Pattern.compile("(?is)create\\s+(or\\s+replace\\s+)?temp(orary)?\\s+view\\s+(\\w+).*");
  private static final Pattern TABLE =
      Pattern.compile("(?is)(create|drop)\\s+(table|view)\\s.*|insert\\s.*");

  /** These state no order, or one that leaves ties. */
  private static final String TIED = ".*/q(6|24a|34|56|64|75|77)\\.sql";

  /** The answer of such a query is not Spark's to promise. */
  private static final Pattern UNSTATED =
      Pattern.compile(
          "(?is).*\\b(rand|random|randn|uuid|now|current_\\w+|localtimestamp|shuffle|unix_timestamp\\(\\))\\b.*");

  private final org.apache.spark.sql.SparkSession spark = TestSpark.session();
  private final Map<Share, Integer> shares = new TreeMap<>();
  private final List<String> faults = new ArrayList<>();

  /** {@code -Dtpcds} names a folder with a folder of Parquet files for each table. */
  @Test
  @EnabledIfSystemProperty(named = "tpcds", matches = ".+")
  void tpcdsRowByRow() throws IOException {
    for (File table : new File(System.getProperty("tpcds")).listFiles(File::isDirectory)) {
      spark.read().parquet(table.getPath()).createOrReplaceTempView(table.getName());
    }
    forEachFile(
        "tpcds",
        System.getProperty("files", ".*"),
        (name, text) -> compare(name, text, !name.matches(TIED)));
  }

  @Test
  void theGoldenFiles(@TempDir Path folder) throws IOException {
    spark
        .range(1, 101)
        .selectExpr("int(id) key", "string(id) value")
        .createOrReplaceTempView("testData");
    forEachFile(
        "sql-tests/inputs",
        GOLDEN,
        (name, text) -> {
          for (String statement :
              text.replaceAll("(?m)^\\s*--.*", "").split(";\\s*(--.*)?(\n|$)", -1)) {
            run(name, statement.strip(), folder);
          }
          spark.catalog().listTables().collectAsList().stream()
              .filter(table -> !table.isTemporary())
              .forEach(
                  table ->
                      spark.sql(
                          (table.tableType().equals("VIEW") ? "drop view " : "drop table ")
                              + table.name()));
        });
  }

  /** A view's rows are put in a file, or the optimiser would compute most queries by itself. */
  private void run(String file, String statement, Path folder) {
    Matcher view = VIEW.matcher(statement);
    try {
      if (view.matches()) {
        spark.sql(statement.replaceFirst("(?i)create\\s+temp", "create or replace temp"));
        String path = folder.resolve(UUID.randomUUID().toString()).toString();
        spark.table(view.group(3)).coalesce(1).write().parquet(path);
        spark.read().parquet(path).createOrReplaceTempView(view.group(3));
      } else if (TABLE.matcher(statement).matches()) {
        spark.sql(statement);
      } else if (statement.matches("(?is)\\(?(select|with)\\b.*\\bfrom\\b.*")
          && !UNSTATED.matcher(statement).matches()) {
        Dataset<Row> probe = spark.sql(statement);
        if (TestSpark.natively(
            () -> probe.queryExecution().sparkPlan().exists(NativeExec.class::isInstance))) {
          compare(file, statement, false);
        }
      }
    } catch (Exception | StackOverflowError e) {
      // Many statements are there to be refused.
    }
  }

  private void compare(String name, String query, boolean ordered) {
    String fault;
    try {
      Share share = Engines.agree(() -> spark.sql(query), ordered);
      shares.merge(share, 1, Integer::sum);
      if (share != Share.ALL) {
        System.out.println(
            name + ": " + share + " " + (share == Share.FELL_BACK ? NativeLog.lastFailure() : ""));
      }
      return;
    } catch (AssertionError e) {
      fault = e.getMessage();
    } catch (Exception e) {
      boolean sparkFails =
          fails(() -> TestSpark.with(FastPath.ALL, "false", () -> spark.sql(query).collect()));
      if (sparkFails && fails(() -> TestSpark.natively(() -> spark.sql(query).collect()))) {
        return;
      }
      fault = (sparkFails ? "only Spark fails: " : "only DuckDB fails: ") + e;
    }
    System.out.printf("%s: %.600s%n  %.300s%n", name, query.replaceAll("\\s+", " "), fault);
    faults.add(name);
  }

  private static boolean fails(Runnable query) {
    try {
      query.run();
      return false;
    } catch (Exception e) {
      return true;
    }
  }

  private void forEachFile(
      String folder, String names, java.util.function.BiConsumer<String, String> check)
      throws IOException {
    spark.conf().set("spark.sql.session.timeZone", System.getProperty("zone", "UTC"));
    spark.conf().set("spark.sql.ansi.enabled", System.getProperty("ansi", "true"));
    try (FileSystem jar = FileSystems.newFileSystem(Path.of(System.getProperty("queries")));
        Stream<Path> files = Files.walk(jar.getPath(folder))) {
      for (Path file :
          files
              .filter(Files::isRegularFile)
              .filter(f -> f.toString().matches(names))
              .sorted()
              .toList()) {
        check.accept(file.toString(), Files.readString(file));
      }
    }
    System.out.println("DuckDB's share of the queries in " + folder + ": " + shares);
    assertThat(faults).isEmpty();
  }
}
