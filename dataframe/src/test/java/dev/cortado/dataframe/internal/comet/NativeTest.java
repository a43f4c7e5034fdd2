package dev.cortado.dataframe.internal.comet;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.udf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.cortado.common.NativeSettings;
import dev.cortado.dataframe.DataFrame;
import dev.cortado.dataframe.DataFrames;
import dev.cortado.dataframe.TestSpark;
import dev.cortado.dataframe.internal.base.FastPath;
import dev.cortado.dataframe.internal.exec.QueryExecutor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What runs natively, and that what Comet would answer otherwise does not. */
class NativeTest {
  private static final DataFrames PD = new DataFrames(TestSpark::session);
  @TempDir static Path folder;
  private static String file;

  @BeforeAll
  static void writeAFileOfManyRowGroups() {
    assumeTrue(TestSpark.hasComet(), "Comet does not run here");
    file = folder.resolve("t").toString();
    spark()
        .range(0, 60_000, 1, 1)
        .selectExpr("id", "id % 7 k", "id % 5 v", "timestamp'2150-07-01 12:00:00Z' t")
        .write()
        .option("parquet.block.size", 20_000)
        .parquet(file);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          select k, sum(v), avg(id) from t group by k | CometHashAggregate | -
          select count(*) from t a join t b using (id) | CometNativeScan | -
          select count(*) from t where v != 0 and 100 / v > 30 | CometFilter | -
          select count(*) from t where v = 0 or 100 / v > 30 | CometNativeScan | CometFilter
          select k, count_if(v != 0 and 100 / v > 30) from t group by k | CometNativeScan | -
          select hour(t), count(*) from t group by 1 | CometNativeScan | CometProject
          select max(s) from (select sum(id) over (partition by k order by id) s from t) | CometWindow | -
          select max(s) from (select sum(id) over (partition by k) s from t) | CometSort | CometWindow
          select k, first(id), collect_list(v)[9] from t group by k | - | Comet
          select sum(id) from t tablesample (10 percent) repeatable (3) | - | Comet
          select max(r) from (select id * rand(1) r from t) | - | Comet
          select max(n) from (select monotonically_increasing_id() n, id from t) where id < 30000 | - | Comet
          select id from t where id < 9 | - | Comet
          """)
  void aQueryHasSparksAnswer(String query, String used, String avoided) {
    spark().read().parquet(file).createOrReplaceTempView("t");
    String plan =
        TestSpark.with(
            "spark.sql.session.timeZone",
            "Europe/Oslo",
            () ->
                TestSpark.with(
                    "spark.sql.files.maxPartitionBytes",
                    "70000",
                    () -> agreed(() -> spark().sql(query))));
    assertThat(plan + "-").contains(used).doesNotContain(avoided.equals("-") ? "?" : avoided);
  }

  @Test
  void aFramesCallsStayNativeFromTheScan() throws IOException {
    DataFrame large = largeFiles(1);
    assertThat(agreed(() -> large.get("k").valueCounts().toDataset()))
        .contains("CometNativeScan")
        .doesNotContain(" HashAggregate");
  }

  @Test
  void severalFilesKeepTheOrderOfTheirNames() throws IOException {
    DataFrame large = largeFiles(3);
    assertThat(agreed(() -> large.groupBy("k").sum("id").toDataset())).contains("CometNativeScan");
    assertThat(TestSpark.natively(() -> large.groupBy("k").head(1).get("id").toList()))
        .containsExactly(LongStream.range(0, 7).boxed().toArray());
  }

  @Test
  void foldersGiveTheirOwnColumns() {
    String levels = folder.resolve("levels").toString();
    spark()
        .range(0, 400_000, 1, 1)
        .selectExpr("id", "xxhash64(id) h", "int(id % 2) year", "int(id % 3) + 10 month")
        .write()
        .partitionBy("year", "month")
        .parquet(levels);
    DataFrame large = PD.readParquet(levels);
    for (DataFrame rows : List.of(large, large.query("year == 1"))) {
      for (String key : List.of("month", "year")) {
        assertThat(agreed(() -> rows.groupBy(key).sum("id").toDataset()))
            .contains("CometNativeScan");
      }
      agreed(() -> rows.groupBy("month", "year").size().toDataset());
    }
    DataFrame ofDataset = PD.of(spark().read().parquet(levels));
    assertThat(agreed(() -> ofDataset.groupBy("month").head(1).toDataset()))
        .doesNotContain("Comet");
  }

  @ParameterizedTest
  @CsvSource({"orc, -1", "orc, 10m", "parquet, -1", "parquet, 10m"})
  void aJoinPrunesPartitions(String format, String broadcast) {
    String facts = folder.resolve(format + broadcast).toString();
    spark()
        .range(70)
        .selectExpr("id n", "id % 7 part")
        .write()
        .partitionBy("part")
        .format(format)
        .save(facts);
    spark().read().format(format).load(facts).createOrReplaceTempView("facts");
    spark().read().parquet(file).createOrReplaceTempView("t");
    String query = "select count(*), sum(n) from facts join t on part = k where id < 3";
    TestSpark.with(
        "spark.sql.autoBroadcastJoinThreshold",
        broadcast,
        () -> assertThat(agreed(() -> spark().sql(query))).contains("Comet"));
  }

  @Test
  void aWriteHoldsWhatTheQueryGives() {
    String out = folder.resolve("out").toString();
    Dataset<Row> sums =
        spark().read().parquet(file).groupBy("k", "v").sum("id").toDF("k", "v", "s");
    TestSpark.natively(
        () -> {
          sums.write().partitionBy("v").parquet(out);
          return out;
        });
    assertThat(spark().read().parquet(out).selectExpr("k", "bigint(v)", "s").collectAsList())
        .containsExactlyInAnyOrderElementsOf(sums.collectAsList());
  }

  @Test
  void theOldCalendarIsLeftToSpark() {
    String old = folder.resolve("old").toString();
    TestSpark.with(
        "spark.sql.parquet.datetimeRebaseModeInWrite",
        "LEGACY",
        () -> {
          spark().sql("select date'1000-01-01' d, 1 n").write().parquet(old);
          return old;
        });
    assertThat(agreed(() -> spark().read().parquet(old).selectExpr("max(d)")))
        .doesNotContain("Comet");
    assertThat(agreed(() -> spark().read().parquet(old).selectExpr("max(n)"))).contains("Comet");
  }

  @Test
  void aLambdaRunsInSparksOwnOperator() {
    UDF1<Long, Long> half = value -> value / 2;
    Dataset<Row> table = spark().read().parquet(file);
    Dataset<Row> halves = table.select(udf(half, DataTypes.LongType).apply(col("id")).as("id"));
    assertThat(agreed(() -> halves.join(table, "id").groupBy("k").count()))
        .contains("CometNativeScan", " Project");
    assertThat(agreed(() -> halves.selectExpr("sum(id)"))).doesNotContain("Comet");
  }

  @Test
  void sparkHasTheLastWordOnAFailure() {
    String bytes = folder.resolve("bytes").toString();
    spark().sql("select string(x'ff') s from range(3)").write().parquet(bytes);
    List<Row> rows =
        TestSpark.natively(
            () -> QueryExecutor.collect(spark().read().parquet(bytes).selectExpr("hex(max(s))")));
    assertThat(rows.get(0).getString(0)).isEqualTo("FF");
    Dataset<Row> wrong = spark().read().parquet(file).selectExpr("sum(k / v)");
    assertThatThrownBy(() -> TestSpark.natively(() -> QueryExecutor.collect(wrong)))
        .hasMessageContaining("DIVIDE_BY_ZERO");
  }

  @Test
  void aPlanStaysNativeIfTheSwitchIsTurnedMeanwhile() {
    Supplier<Dataset<Row>> means =
        () -> spark().read().parquet(file).groupBy("k").agg(expr("avg(decimal(id))")).orderBy("k");
    Dataset<Row> planned = means.get();
    TestSpark.natively(() -> planned.queryExecution().executedPlan());
    assertThat(TestSpark.with(NativeSettings.ENABLED, "false", planned::collectAsList))
        .isEqualTo(means.get().collectAsList());
  }

  @Test
  void aSortThatMightSpillIsSparks() {
    spark().read().parquet(file).createOrReplaceTempView("t");
    String query =
        "select max(length(s) + n) from (select s, row_number() over (order by id) n"
            + " from (select /*+ repartition(2, id) */ id, repeat(string(id), 400) s from t))";
    assertThat(agreed(() -> spark().sql(query))).contains("CometNativeScan", " Sort ");
  }

  @Test
  void smallDataNeverReachesComet() {
    Dataset<Row> sums = spark().read().parquet(file).groupBy("k").count();
    assertThat(sums.collectAsList()).hasSize(7);
    assertThat(NativePlans.isNative(sums.queryExecution().executedPlan())).isFalse();
  }

  /** Too large to be kept, and each larger than the one before. */
  private static DataFrame largeFiles(int count) throws IOException {
    Path files = Files.createDirectory(folder.resolve("files-" + count));
    for (int n = 0; n < count; n++) {
      long from = 1_000_000L * n;
      PD.of(
              spark()
                  .range(from, from + 300_000 + 50_000L * n)
                  .selectExpr("id", "id % 7 k", "xxhash64(id) h"))
          .toParquet(files.resolve(n + ".parquet").toString());
    }
    return PD.readParquet(files.toString());
  }

  /** Requires the same rows with Comet as without, and names the operators that ran with it. */
  private static String agreed(Supplier<Dataset<Row>> query) {
    List<Row> wanted = TestSpark.with(FastPath.ALL, "false", () -> query.get().collectAsList());
    return TestSpark.natively(
        () -> {
          Dataset<Row> rows = query.get();
          assertThat(rows.collectAsList()).containsExactlyInAnyOrderElementsOf(wanted);
          assertThat(QueryExecutor.collect(query.get()))
              .map(Row::toString)
              .hasSameElementsAs(wanted.stream().map(Row::toString).toList());
          return NativePlans.nodes(rows.queryExecution().executedPlan()).stream()
              .map(node -> " " + node.nodeName())
              .reduce("", String::concat);
        });
  }

  private static SparkSession spark() {
    return TestSpark.session();
  }
}
