package dev.cortado.dataframe;

import static dev.cortado.dataframe.Frames.PD;
import static dev.cortado.dataframe.Frames.text;
import static org.apache.spark.sql.functions.desc;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Calls build plans, and row order costs nothing where the result does not depend on it. */
class LazinessTest {
  private static String plan(DataFrame frame) {
    return frame.toDataset().queryExecution().executedPlan().toString();
  }

  @Test
  void callsThatReturnFramesComputeNothing() {
    var explosive =
        PD.of(TestSpark.session().range(100_000_000).selectExpr("id % 3 k", "1 div (id - id) v"));
    var v = explosive.get("v");
    List<DataFrame> frames =
        List.of(
            explosive
                .assign("c", v.cumsum())
                .assign("r", v.rank())
                .assign("m", v.rolling(3).mean())
                .bfill(),
            explosive.sortValues("v").assign("d", v.diff()).iloc(1_000_000, 1_000_005),
            explosive.tail(3),
            explosive.merge(explosive.groupBy("k").median("v"), "k").melt("k").sample(0.1),
            v.valueCounts(true));
    frames.forEach(frame -> assertThat(frame.toDataset().columns()).isNotEmpty());
    assertThat(
            List.of(explosive.describe(), explosive.info(), explosive.corr(), explosive.median()))
        .hasSize(4);
    assertThatThrownBy(v::sum).hasMessageContaining("DIVIDE_BY_ZERO");
  }

  @Test
  void filtersAndColumnChoicesReachTheFile(@TempDir Path folder) {
    String path = folder.resolve("data").toString();
    TestSpark.session()
        .range(10)
        .selectExpr("id a", "id * 1.5d b", "'x' unused")
        .write()
        .parquet(path);
    var df = PD.of(TestSpark.session().read().parquet(path));
    assertThat(plan(df.sortValues("b").query("a > 3").filter(df.get("b").lt(9.5)).select("a")))
        .contains("GreaterThan(a,3)", "LessThan(b,9.5)")
        .doesNotContain("unused");
    assertThat(plan(df.sortValues("b").assign("c", df.get("b").cumsum()).groupBy("a").mean("b")))
        .doesNotContain("monotonically_increasing_id", "Window");
  }

  @Test
  void theHeadOfAHugeFrameReadsOnlyItsStart() {
    var huge = PD.of(TestSpark.session().range(1_000_000_000_000_000L)).query("id % 7 = 3");
    assertThat(text(huge.head(2))).isEqualTo("id | 3 | 10");
    assertThat(text(huge.iloc(1, 3).sortValues(desc("id")))).isEqualTo("id | 17 | 10");
    assertThat(huge.head(200_000).shape().rows()).isEqualTo(200_000);
  }

  @Test
  void aLongChainOfAssignsWorks() {
    var df = PD.of("v", List.of(1.0, 2.0));
    for (int i = 0; i < 200; i++) {
      df = df.assign("v", df.get("v").add(df.get("v")).div(2).add(1));
    }
    assertThat(df.get("v").toList()).containsExactly(201.0, 202.0);
  }
}
