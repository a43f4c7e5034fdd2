package dev.cortado.dataframe;

import static dev.cortado.dataframe.Frames.PD;
import static dev.cortado.dataframe.Frames.text;
import static org.apache.spark.sql.functions.avg;
import static org.apache.spark.sql.functions.desc;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.rand;
import static org.apache.spark.sql.functions.randn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.cortado.dataframe.internal.base.FastPath;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.spark.api.java.function.FilterFunction;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** One example of each way in which two looks at a frame could differ. */
class FrameIsAValueTest {
  private static final SparkSession SPARK = TestSpark.session();
  private static final AtomicInteger CALLS = new AtomicInteger();

  @BeforeAll
  static void table() {
    PD.of(
            "team", List.of("red", "blue", "red", "green", "blue"),
            "who", List.of("e", "d", "c", "b", "a"),
            "points", List.of(3, 1, 3, 2, 5))
        .toDataset()
        .createOrReplaceTempView("games");
  }

  private static DataFrame numbers(long rows, int partitions) {
    return PD.of(SPARK.range(0, rows, 1, partitions).selectExpr("id", "id % 7 k"));
  }

  /** The same text on the small path, on the large, and with no fast path. */
  private static String everyWay(Supplier<DataFrame> frame) {
    String small = text(frame.get());
    assertThat(TestSpark.asLargeData(() -> text(frame.get()))).isEqualTo(small);
    assertThat(TestSpark.with(FastPath.ALL, "false", () -> text(frame.get()))).isEqualTo(small);
    return small;
  }

  private static void assertSettled(DataFrame frame) {
    List<Row> whole = frame.toDataset().collectAsList();
    for (int c = 0; c < frame.columns().size(); c++) {
      int column = c;
      assertThat(frame.select(frame.columns().get(c)).toDataset().collectAsList())
          .map(row -> row.get(0))
          .isEqualTo(whole.stream().map(row -> row.get(column)).toList());
    }
    String first = frame.toCsv();
    assertThat(TestSpark.asLargeData(() -> frame.toCsv())).isEqualTo(first);
    assertThat(first).startsWith(frame.head(2).toCsv());
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '"',
      textBlock =
          """
          select max(who) w, team from games group by team => w,team | d,blue | b,green | e,red
          select who from games order by points desc => who | a | e | c | b | d
          select who from games order by team limit 3 => who | d | a | b
          select who from games limit 2 offset 1 => who | d | c
          select distinct points from games => points | 1 | 2 | 3 | 5
          select who, row_number() over (order by points) n from games => who,n | d,1 | b,2 | e,3 | c,4 | a,5
          select who, sum(points) over () s from games where points > 2 => who,s | e,11 | c,11 | a,11
          with t as (select * from games) select who from t where points = 3 => who | e | c
          select a.who from games a join games b using (team) where a.who < b.who => who | a | c
          select team from games group by team having count(*) > 1 union all select 'all' => team | blue | red | all
          select m['n'] n from (select map('n', points) m from games distribute by who limit 2) => n | 1 | 2
          select explode(array(max(points), min(points))) n from games => n | 5 | 1
          select explode(array(max(who), min(who))) w from games group by team => w | d | a | b | b | e | c
          select who from games where team in (select team from games where points > 4) => who | a | d
          """)
  void aSqlResultHasOneOrder(String sql, String expected) {
    assertThat(everyWay(() -> PD.sql(sql))).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select team, first(who) f, collect_list(who) l from games group by team",
        "select uuid() u, rand() r, current_timestamp() t from games",
        "select team, uuid() u, count(*) n from games group by team",
        "select * from (select /*+ repartition(3) */ * from games) tablesample (60 percent)",
        "select who, reflect('java.lang.Math', 'random') r from games order by points",
        "select who, first(who) over (partition by team order by points) f from games"
      })
  void aSqlResultThatCouldDifferIsComputedOnce(String sql) {
    assertSettled(PD.sql(sql));
  }

  @Test
  void aFrameKeepsItsOrderThroughADatasetAndSql() {
    DataFrame frame = PD.sql("select * from games").sortValues(desc("points"));
    frame = frame.assign("sum", frame.get("points").cumsum()).merge(frame.groupBy("team").size());
    frame.toDataset().createOrReplaceTempView("again");
    assertThat(text(PD.of(frame.toDataset()))).isEqualTo(text(frame));
    assertThat(text(PD.sql("select * from again"))).isEqualTo(text(frame));
  }

  @Test
  void equalRowsOfASqlResultKeepTheirPlaces() {
    String sql = "select 1 one from range(0, 6, 1, 3) distribute by id";
    assertThat(
            everyWay(
                () ->
                    PD.sql(sql)
                        .assign("n", d -> d.get("one").cumsum())
                        .assign("left", d -> d.get("n").rank(o -> o.ascending(false)))
                        .select("n", "left")))
        .isEqualTo("n,left | 1,6.0 | 2,5.0 | 3,4.0 | 4,3.0 | 5,2.0 | 6,1.0");
  }

  @Test
  void aFilterThatSkipsFilesKeepsTheOrder(@TempDir Path folder) throws IOException {
    for (String file : List.of("p=1/a", "p=1/bbb", "p=2/ccc", "p=2/ddd")) {
      Files.createDirectories(folder.resolve(file).getParent());
      Files.write(
          folder.resolve(file),
          IntStream.range(0, 1000).mapToObj(i -> file.repeat(file.length()) + i).toList());
    }
    TestSpark.with(
        "spark.sql.files.openCostInBytes",
        "100",
        () -> {
          DataFrame all = PD.of(SPARK.read().text(folder.toString()));
          DataFrame some = all.assign("before", all.get("value").shift()).query("p = 1");
          assertSettled(some);
          return some;
        });
  }

  @Test
  void aConstantIsNoPositionInASort() {
    assertThat(everyWay(() -> numbers(3, 2).assign("c", lit(2)).sortValues(desc("c")).select("id")))
        .isEqualTo("id | 0 | 1 | 2");
  }

  @Test
  void aSeedPicksByPlaceAlone() {
    List<String> drawn = new ArrayList<>();
    for (int partitions : List.of(1, 5)) {
      drawn.add(
          everyWay(
              () ->
                  numbers(300, partitions)
                      .sortValues("k")
                      .assign("r", rand(3))
                      .assign("n", randn(3))
                      .sample(0.2, 9)));
    }
    assertThat(drawn.get(0)).isEqualTo(drawn.get(1));
  }

  @Test
  void drawsHaveTheirDistribution() {
    DataFrame df =
        numbers(20_000, 2).assign("u", rand(1)).assign("v", rand(2)).assign("n", randn(1));
    assertThat(df.get("u").mean()).isCloseTo(0.5, within(0.01));
    assertThat(df.get("u").var()).isCloseTo(1.0 / 12, within(0.003));
    assertThat(df.get("n").mean()).isCloseTo(0, within(0.03));
    assertThat(df.get("n").std()).isCloseTo(1, within(0.03));
    assertThat(df.get("u").corr(df.get("v"))).isCloseTo(0, within(0.03));
    assertThat(df.sample(2_000, 1).get("u").mean()).isCloseTo(0.5, within(0.03));
  }

  @Test
  void unseededDrawsAndTheClockAreDrawnOnce() {
    assertSettled(
        numbers(50, 3)
            .assign("u", expr("uuid()"))
            .assign("r", expr("rand()"))
            .assign("t", expr("current_timestamp()"))
            .sample(20));
    assertSettled(
        numbers(50, 3)
            .groupBy("k")
            .agg(expr("rand()").plus(avg("id")).as("r"), expr("any_value(id)")));
  }

  @Test
  void aLambdaSeesWhatItCapturedAtTheCall() {
    long[] factor = {0};
    DataFrame df = numbers(2, 1).select("id");
    for (factor[0] = 1; factor[0] <= 3; factor[0]++) {
      df = df.assign("x" + factor[0], df.get("id").map((Long id) -> id * factor[0]));
    }
    assertThat(text(df)).isEqualTo("id,x1,x2,x3 | 0,0,0,0 | 1,1,2,3");
  }

  @Test
  void soDoesAUdfThatSqlGroupsBy() {
    long[] width = {2};
    PD.udf("band", (Long points) -> points / width[0]);
    DataFrame bands = PD.sql("select band(points) b, count(*) n from games group by band(points)");
    DataFrame counts = PD.sql("select count(*) n from games group by band(points)");
    width[0] = 100;
    assertThat(text(bands)).isEqualTo("b,n | 0,1 | 1,3 | 2,1");
    assertThat(text(counts)).isEqualTo("n | 1 | 3 | 1");
    PD.udf("drawn", (Long points) -> Math.random());
    assertSettled(PD.sql("select drawn(points) d, count(*) n from games group by drawn(points)"));
  }

  @Test
  void soDoADatasetsLambdasWhichStayLazy() {
    long[] step = {3};
    DataFrame endless =
        PD.of(
            SPARK
                .range(1_000_000_000_000L)
                .filter((FilterFunction<Long>) id -> id % step[0] == 1)
                .map((MapFunction<Long, Long>) id -> id * step[0], Encoders.LONG()));
    step[0] = 5;
    assertThat(endless.get("value").head(2).toList()).containsExactly(3L, 12L);
  }

  @ParameterizedTest
  @ValueSource(ints = {40, 300_000})
  void anImpureLambdaRunsOnceForEachRow(int rows) {
    CALLS.set(0);
    DataFrame df = numbers(rows, 3).sortValues("k");
    Series drawn = df.apply(row -> (long) CALLS.incrementAndGet());
    DataFrame both = df.assign("n", drawn).assign("sum", drawn.cumsum());
    assertThat(CALLS).hasValue(0);
    assertThat(both.get("sum").iloc(-1)).isEqualTo(rows * (rows + 1L) / 2);
    assertThat(both.query("k = 3").sortValues("n").get("n").nunique()).isEqualTo((rows + 3) / 7);
    assertThat(CALLS).hasValue(rows);
  }

  @Test
  void aDatasetsImpureLambdaRunsOnceForEachRow() {
    CALLS.set(0);
    MapFunction<Long, Long> count = id -> (long) CALLS.incrementAndGet();
    assertSettled(PD.of(SPARK.range(0, 30, 1, 3).map(count, Encoders.LONG())).sortValues("value"));
    assertThat(CALLS).hasValue(30);

    SPARK
        .udf()
        .register(
            "counted", (UDF1<Long, Long>) id -> (long) CALLS.incrementAndGet(), DataTypes.LongType);
    String sql =
        "select counted(id) n, lag(id) over (partition by id % 3 order by id) from range(30)";
    assertSettled(PD.sql("select counted(n) m from (" + sql + ") where n > 0"));
    assertThat(CALLS).hasValue(90);
  }

  @Test
  void aWindowThatCountsRowsBreaksTiesByTheFramesOrder() {
    assertThat(
            everyWay(
                () ->
                    numbers(4, 3)
                        .sortValues(desc("id"))
                        .assign("n", expr("row_number() over (order by id % 2)"))
                        .select("id", "n")))
        .isEqualTo("id,n | 3,3 | 2,1 | 1,4 | 0,2");
  }

  @Test
  void aGroupsListIsInTheFramesOrder() {
    assertThat(
            everyWay(
                () ->
                    numbers(15, 4)
                        .sortValues(desc("id"))
                        .groupBy("k")
                        .agg(expr("collect_list(id) l"))
                        .head(1)))
        .isEqualTo("k,l | 0,ArraySeq(14, 7, 0)");
  }

  @Test
  void aLoopOfMergesStaysSmall() {
    DataFrame df = PD.of("k", List.of(2, 1, 2), "v", List.of(1.0, 2.0, 4.0));
    for (int i = 0; i < 40; i++) {
      df = df.merge(df.groupBy("k").agg(avg("v").as("m" + i)), "k");
    }
    assertThat(df.toDataset().queryExecution().analyzed().collectLeaves().size()).isLessThan(20);
    assertThat(df.get("m39").toList()).containsExactly(2.5, 2.0, 2.5);
  }

  @Test
  void aFilterAfterALoopStaysSmall() {
    Supplier<DataFrame> filtered =
        () -> {
          DataFrame df = numbers(4, 2);
          for (int i = 0; i < 50; i++) {
            df = df.assign("id", df.get("id").add(df.get("k")).mod(97));
            df = i % 10 == 0 ? PD.concat(df) : df;
          }
          return df.query("id > 5");
        };
    assertThat(everyWay(filtered)).isEqualTo("id,k | 51,1 | 56,3");
  }

  @Test
  void aLoopOfConcatsStaysFlat() {
    DataFrame df = PD.of("i", List.of(0));
    for (int i = 1; i <= 250; i++) {
      df = PD.concat(PD.of("i", List.of(-i)), df, PD.of("i", List.of(i)));
    }
    assertThat(df.toDataset().queryExecution().analyzed().collectLeaves().size()).isLessThan(120);
    assertThat(df.get("i").toList())
        .isEqualTo(IntStream.rangeClosed(-250, 250).mapToObj(i -> (long) i).toList());
  }

  @Test
  void aSeriesFromBeforeALoopStillFitsItsFrame() {
    DataFrame df = numbers(5, 2);
    Series before = df.get("id").shift();
    df = df.select("id");
    for (int i = 0; i < 30; i++) {
      df = df.sortValues(desc("id")).assign("id", d -> d.get("id").cummax().sub(d.get("id")));
    }
    assertThat(text(df.assign("before", before)))
        .isEqualTo("id,before | 0,null | 1,0 | 2,1 | 3,2 | 4,3");
  }

  @Test
  void anInterruptEndsAQueryThatNeedsNoJob() {
    DataFrame df = numbers(5, 1);
    Thread.currentThread().interrupt();
    assertThatThrownBy(df::toCsv).isInstanceOf(InterruptedException.class);
    assertThat(df.shape().rows()).isEqualTo(5);
  }
}
