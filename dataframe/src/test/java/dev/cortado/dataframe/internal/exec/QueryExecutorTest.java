package dev.cortado.dataframe.internal.exec;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.udf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cortado.dataframe.TestSpark;
import dev.cortado.dataframe.internal.base.FastPath;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeoutException;
import org.apache.spark.TaskContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerEvent;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionStart;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.util.QueryExecutionListener;
import org.apache.spark.util.LongAccumulator;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class QueryExecutorTest {
  private static final SparkSession SPARK = TestSpark.session();

  @BeforeAll
  static void tables() {
    SPARK
        .range(0, 200, 1, 3)
        .selectExpr("id", "nullif(id % 7, 6) k", "concat('s', id % 5) s")
        .createOrReplaceTempView("many");
    SPARK
        .sql("select * from values (0, 'a'), (1, 'b'), (1, 'c'), (9, 'd'), (null, 'e') t(k, name)")
        .createOrReplaceTempView("few");
  }

  private static int jobsSoFar() {
    return SPARK.sparkContext().dagScheduler().numTotalJobs();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select * from many where k > 2 limit 9",
        "select * from many limit 5 offset 100",
        "select k, count(*), count(distinct s), median(id), max(s) from many group by k order by k",
        "select * from many order by k desc, id limit 70",
        "select id, rand(7), monotonically_increasing_id(), spark_partition_id() from many",
        "select * from many tablesample (30 percent) repeatable (3) order by id",
        "select id, sum(id) over (partition by k order by id) from many order by id",
        "select id, name from many join few using (k) order by id, name",
        "select id, name from few left join many using (k) order by id, name",
        "select id, name from many full join few using (k) order by id, name",
        "select id from many anti join few using (k) order by id",
        "select id, top from many cross join (select max(id) top from many) order by id",
        "select k, sum(n) from (select k, count(*) n from many group by k union all"
            + " select k, count(*) from few group by k) group by k order by k",
        "select k, s, count(*) from many group by rollup(k, s) order by k, s, 3",
        "select name, explode(array(1, 2)) from few",
        "select count(*), sum(id) from many where id < 0",
        "select count(*), sum(id) from range(0)",
        "with t as (select k, avg(cast(id as decimal(5, 2))) a from many group by k)"
            + " select * from t join t u using (k) order by k",
        "select distinct 1, k in (1, 2), array(k)[0], nvl(k, 0) between 1 and 2 from many order by 3",
        "select k from many except select k from few order by k",
        "select * from (select k, count(*) n from many group by k) join few using (k)"
            + " join (select id k from range(0, 9, 1, 1)) using (k) order by name",
        "select 1"
      })
  void smallDataGivesSparksRowsWithNoJob(String sql) {
    List<Row> expected = SPARK.sql(sql).collectAsList();
    int before = jobsSoFar();
    assertThat(QueryExecutor.collect(SPARK.sql(sql))).isEqualTo(expected);
    assertThat(jobsSoFar()).isEqualTo(before);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select id from many where id > (select avg(id) from many) order by id",
        "select id from many where k not in (select k from few where k is not null) order by id",
        "select id, name from many left join few on many.k < few.k order by id, name",
        "select count(distinct p) from (select spark_partition_id() p from"
            + " (select /*+ repartition(5) */ * from many))",
        "select count(*), sum(a.id * b.id) from range(1500) a, range(1000) b",
        "select count(*) from many where (1 div k > 0 and false) or id = 1",
        "select sum(id) from range(2000000)"
      })
  void whatIsNotSmallGetsAllOfSpark(String sql) {
    List<Row> expected = SPARK.sql(sql).collectAsList();
    int before = jobsSoFar();
    assertThat(QueryExecutor.collect(SPARK.sql(sql))).isEqualTo(expected);
    assertThat(jobsSoFar()).isGreaterThan(before);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select id % 9 k, avg(id), max(string(id)) from range(600000) group by k order by k limit 5",
        "select count(distinct id % 50), percentile(id % 10, 0.3) from range(600000)",
        "select sum(id) from range(600000) where hash(id) = 7"
      })
  void fewGroupsOfLargeDataTakeOneJob(String sql) {
    List<Row> expected = SPARK.sql(sql).collectAsList();
    int before = jobsSoFar();
    assertThat(QueryExecutor.collect(SPARK.sql(sql))).isEqualTo(expected);
    assertThat(jobsSoFar()).isEqualTo(before + 1);
  }

  @Test
  void aBroadcastJoinMayLieBelowFewGroups() {
    String sql =
        "select name, count(*) from range(600000) join few on id % 10 = k group by name order by 1";
    List<Row> expected = SPARK.sql(sql).collectAsList();
    int before = jobsSoFar();
    assertThat(QueryExecutor.collect(SPARK.sql(sql))).isEqualTo(expected);
    assertThat(jobsSoFar()).isEqualTo(before + 2);
  }

  @Test
  void warmingUpTheCompilerRunsNoJob() {
    int before = jobsSoFar();
    SqlExecution.warmUpCompiler(SPARK.sql("select k, avg(id) from many group by k"));
    assertThat(jobsSoFar()).isEqualTo(before);
  }

  @Test
  void manyGroupsReadTheirInputOnce() {
    LongAccumulator calls = SPARK.sparkContext().longAccumulator();
    UDF1<Long, Long> counted =
        id -> {
          calls.add(1);
          return id;
        };
    Dataset<Row> groups =
        SPARK
            .range(600_000)
            .groupBy(udf(counted, DataTypes.LongType).apply(col("id")).as("k"))
            .count();
    assertThat(QueryExecutor.take(groups.orderBy(col("k").desc()), 1)).hasToString("[[599999,1]]");
    assertThat(calls.value()).isEqualTo(600_000);
  }

  @Test
  void userCodeRunsInARealTask() {
    UDF1<Long, Long> attempt = id -> TaskContext.get().taskAttemptId();
    Dataset<Row> ids =
        SPARK.range(0, 3, 1, 1).select(udf(attempt, DataTypes.LongType).apply(col("id")).as("a"));
    assertThat(QueryExecutor.collect(ids.distinct()).get(0).getLong(0)).isNotNegative();
  }

  @Test
  void aSampleAboveAnAggregateIsSparksOwn() {
    Dataset<Row> rows =
        SPARK.range(1_000_000).distinct().sample(0.01, 1).select(expr("count(*) over ()"));
    assertThat(QueryExecutor.take(rows, 1)).isEqualTo(rows.takeAsList(1));
  }

  @Test
  void aCachedQueryFailsOnlyIfSparkWould() {
    Dataset<Long> cached = SPARK.range(5).cache();
    assertThat(QueryExecutor.collect(cached.where("(1 div id > 0 and false) or id = 1")))
        .hasToString("[[1]]");
    cached.unpersist();
  }

  @Test
  void aPathThatStepsAsideHasCalledNoFunction() {
    LongAccumulator calls = SPARK.sparkContext().longAccumulator();
    UDF1<Integer, Integer> counted =
        n -> {
          calls.add(1);
          return n;
        };
    QueryExecutor.take(
        SPARK
            .sql("values (1)")
            .select(udf(counted, DataTypes.IntegerType).apply(col("col1")))
            .repartition(2),
        5);
    assertThat(calls.value()).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select 1 heard",
        "select k, count(*) heard from many group by k",
        "select id heard from range(9000000) limit 3",
        "select sum(id) heard from range(600000)",
        "select sum(a.id) heard from range(1500) a, range(1000) b"
      })
  void aListenerHearsOfEachQueryOnce(String sql) throws TimeoutException {
    List<String> heard = new CopyOnWriteArrayList<>();
    QueryExecutionListener listener =
        new QueryExecutionListener() {
          @Override
          public void onSuccess(String name, QueryExecution query, long nanos) {
            heard.add(query.executedPlan().output().last().name());
          }

          @Override
          public void onFailure(String name, QueryExecution query, Exception failure) {}
        };
    SPARK.sparkContext().listenerBus().waitUntilEmpty();
    SPARK.listenerManager().register(listener);
    QueryExecutor.collect(SPARK.sql(sql));
    SqlExecution.warmUp(() -> QueryExecutor.collect(SPARK.sql("select 1 unheard")));
    SPARK.sparkContext().listenerBus().waitUntilEmpty();
    SPARK.listenerManager().unregister(listener);
    assertThat(heard).containsExactly("heard");
  }

  @Test
  void aSparkListenerHearsWhatASmallQueryRead() throws TimeoutException {
    List<String> plans = new CopyOnWriteArrayList<>();
    SparkListener listener =
        new SparkListener() {
          @Override
          public void onOtherEvent(SparkListenerEvent event) {
            if (event instanceof SparkListenerSQLExecutionStart start) {
              plans.add(start.physicalPlanDescription());
            }
          }
        };
    SPARK.sparkContext().listenerBus().waitUntilEmpty();
    SPARK.sparkContext().addSparkListener(listener);
    QueryExecutor.collect(SPARK.sql("select max(id) from many"));
    SPARK.sparkContext().listenerBus().waitUntilEmpty();
    SPARK.sparkContext().removeSparkListener(listener);
    assertThat(plans).singleElement().asString().contains("Range (0, 200");
  }

  @ParameterizedTest
  @CsvSource({"spark.cortado.fastPaths, false", "spark.cortado.smallData.maxBytes, 0"})
  void oneSettingLeavesPlainSpark(String setting, String off) {
    for (String sql :
        List.of(
            "select k, count(*) from many group by k",
            "select * from range(9000000) limit 3",
            "select id % 3 k, count(*) from range(600000) group by k")) {
      int start = jobsSoFar();
      SPARK.sql(sql).collectAsList();
      int before = jobsSoFar();
      TestSpark.with(setting, off, () -> QueryExecutor.collect(SPARK.sql(sql)));
      assertThat(jobsSoFar() - before).as(sql).isEqualTo(before - start);
    }
  }

  @Test
  void aSwitchTakesOnlyTrueOrFalse() {
    assertThatThrownBy(
            () ->
                TestSpark.with(
                    FastPath.ALL, "off", () -> QueryExecutor.collect(SPARK.sql("select 1"))))
        .hasMessage("spark.cortado.fastPaths is \"off\". Set it to true or false.");
  }

  @Test
  void smallFilesAndCachedDataAreRead(@TempDir Path folder) {
    String path = folder.resolve("p").toString();
    SPARK.table("many").write().parquet(path);
    Dataset<Row> read = SPARK.read().parquet(path);
    assertThat(QueryExecutor.collect(read.selectExpr("sum(id)")).get(0).getLong(0))
        .isEqualTo(19900);
    assertThat(QueryExecutor.collect(read.cache().selectExpr("max(id)")).get(0).getLong(0))
        .isEqualTo(199);
    read.unpersist();
  }

  @Test
  void aCacheWithNoPartitionsIsRead() {
    Dataset<Row> none = SPARK.createDataFrame(List.<Row>of(), SPARK.table("few").schema()).cache();
    assertThat(QueryExecutor.take(none.orderBy("k"), 2)).isEmpty();
    none.unpersist();
  }

  @Test
  void datesAreJavaTimeOnBothPaths() {
    Dataset<Row> day = SPARK.sql("select date'2024-02-29'");
    assertThat(QueryExecutor.collect(day).get(0).get(0)).isEqualTo(LocalDate.of(2024, 2, 29));
    assertThat(TestSpark.asLargeData(() -> QueryExecutor.collect(day)))
        .isEqualTo(QueryExecutor.collect(day));
  }

  @Test
  void anErrorIsSparksOwnAndLeavesNoTaskBehind() {
    assertThatThrownBy(
            () -> QueryExecutor.collect(SPARK.sql("select 1 div k from many order by 1")))
        .hasMessageContaining("DIVIDE_BY_ZERO");
    assertThat(TaskContext.get()).isNull();
  }

  @Test
  void columnsThatAreNotTakenAreNotComputed() {
    Dataset<Row> risky = SPARK.sql("select id, 1 div k from many");
    assertThat(QueryExecutor.collect(Query.of(risky).firstColumns(1).limit(2)))
        .hasToString("[[0], [1]]");
  }
}
