package dev.cortado.dataframe;

import static dev.cortado.dataframe.Frames.PD;
import static org.apache.spark.sql.functions.desc;
import static org.assertj.core.api.Assertions.assertThat;
import static scala.jdk.javaapi.CollectionConverters.asJava;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CacheTest {
  private static final SparkSession SPARK = TestSpark.session();

  private static DataFrame large() {
    return PD.of(SPARK.range(0, 600_000, 1, 3).selectExpr("id", "hash(id) % 100 v"));
  }

  /** Caches and computes the frame, and gives the id of what Spark then holds. */
  private static int store(DataFrame frame) {
    List<Integer> before = held();
    frame.cache().shape();
    List<Integer> added = new ArrayList<>(held());
    added.removeAll(before);
    assertThat(added).hasSize(1);
    return added.get(0);
  }

  private static List<Integer> held() {
    return asJava(SPARK.sparkContext().getPersistentRDDs()).keySet().stream()
        .map(Integer.class::cast)
        .toList();
  }

  @Test
  void aCacheServesFramesMadeFromItsOwnAndNoOther() {
    DataFrame base = large();
    DataFrame sorted = base.sortValues("v");
    DataFrame earlier = sorted.query("v > 3");
    store(sorted);
    assertThat(Stream.of(earlier, sorted.head(3), base, base.sortValues("v")))
        .map(
            frame ->
                frame.toDataset().queryExecution().optimizedPlan().toString().contains("Range"))
        .containsExactly(false, false, true, true);
  }

  @Test
  void unpersistFreesOnlyThatFramesCache() {
    DataFrame base = large();
    DataFrame one = base.select("id");
    DataFrame twin = base.select("id");
    int first = store(one);
    int second = store(twin);
    base.unpersist();
    one.unpersist();
    assertThat(held()).contains(second).doesNotContain(first);
    assertThat(one.equals(twin)).isTrue();
  }

  @Test
  void aCacheIsFreedWithItsFrame() throws InterruptedException {
    DataFrame base = large();
    int id = store(base.sortValues(desc("v")));
    base.head().toCsv();
    for (Instant end = Instant.now().plus(Duration.ofSeconds(30));
        held().contains(id) && Instant.now().isBefore(end); ) {
      System.gc();
      Thread.sleep(50);
    }
    assertThat(held()).doesNotContain(id);
    assertThat(base.shape().rows()).isEqualTo(600_000);
  }

  @ParameterizedTest
  @ValueSource(ints = {30, 3_000, 100_000})
  void aCacheKeepsEveryTypeAndEveryOrder(int rows) {
    DataFrame base =
        PD.of(
            SPARK
                .range(0, rows, 1, 3)
                .selectExpr(
                    "id % 5 k",
                    "array(-0.0d, double('nan'), id / 7d, null)[id % 4] d",
                    "cast(id / 3 as decimal(30, 9)) m",
                    "map(id, named_struct('s', string(id))) nested",
                    "make_dt_interval(0, 0, 0, id) gap",
                    "float(id / 9) f",
                    "null nothing"));
    Series earlier = base.get("m").shift();
    DataFrame sorted = base.sortValues(desc("k"));
    Supplier<String> looks =
        () -> sorted.tail(9).toCsv() + sorted.assign("e", earlier).sortValues("d").head(9).toCsv();
    String before = looks.get();
    sorted.cache();
    assertThat(looks.get()).isEqualTo(before);
    sorted.unpersist();
  }
}
