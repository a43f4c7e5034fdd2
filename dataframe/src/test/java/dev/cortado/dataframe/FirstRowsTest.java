package dev.cortado.dataframe;

import static dev.cortado.dataframe.Frames.PD;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cortado.dataframe.internal.render.SharedSecrets;
import dev.cortado.dataframe.internal.render.table.Preview;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Showing a large frame reads only its start where that is enough, and is right where it is not.
 */
class FirstRowsTest {
  private static final DataFrame NAMES =
      PD.of("k", List.of(1, 3, 3), "name", List.of("a", "b", "c"));

  private static DataFrame frame(long rows) {
    return PD.of(TestSpark.session().range(0, rows, 1, 4).selectExpr("id", "id % 7 k"));
  }

  private static String shown(DataFrame frame) {
    Preview preview = SharedSecrets.show(PD.options(), frame, 3).preview();
    return IntStream.range(0, preview.rowCount())
        .mapToObj(
            row ->
                preview.columns().stream()
                    .map(column -> column.cells().get(row).text())
                    .collect(Collectors.joining(",", "[", "]")))
        .toList()
        .toString();
  }

  private static int jobsSoFar() {
    return TestSpark.session().sparkContext().dagScheduler().numTotalJobs();
  }

  @Test
  void callsThatLookOnlyBackShowAnEndlessFrameWithNoJob() {
    DataFrame df = frame(1_000_000_000_000_000L);
    int before = jobsSoFar();
    assertThat(shown(df)).isEqualTo("[[0,0], [1,1], [2,2]]");
    assertThat(shown(df.iloc(50, 52))).isEqualTo("[[50,1], [51,2]]");
    assertThat(shown(df.select(df.get("id").cumsum(), df.get("k").shift())))
        .isEqualTo("[[0,null], [1,0], [3,1]]");
    assertThat(shown(df.merge(NAMES, "k"))).isEqualTo("[[1,1,a], [3,3,b], [3,3,c]]");
    assertThat(shown(df.dropDuplicates("k").merge(NAMES, "k").select("name").head(3)))
        .isEqualTo("[[a], [b], [c]]");
    assertThat(shown(df.filter(df.duplicated("k")))).isEqualTo("[[7,0], [8,1], [9,2]]");
    assertThat(jobsSoFar()).isEqualTo(before);
  }

  @Test
  void rowsThatLieFarInAreStillFound() {
    DataFrame df = frame(600_000);
    assertThat(shown(df.merge(PD.of("id", List.of(599_999, 2)), "id")))
        .isEqualTo("[[2,2], [599999,1]]");
    assertThat(shown(df.filter(df.get("id").cummax().gt(599_997)).select("id")))
        .isEqualTo("[[599998], [599999]]");
  }

  @Test
  void aColumnThatIsNotShownIsNotComputed() {
    DataFrame risky = PD.of(TestSpark.session().range(600_000).selectExpr("id k", "1 div id bad"));
    assertThat(shown(risky.merge(NAMES, "k").select("name"))).isEqualTo("[[a], [b], [c]]");
  }

  @Test
  void aFilterOnALargeFileTakesAJobOnlyIfItKeepsFewRows(@TempDir Path folder) {
    String path = folder.resolve("large").toString();
    TestSpark.session().range(0, 400_000, 1, 1).selectExpr("id", "rand(1) v").write().parquet(path);
    DataFrame df = PD.readParquet(path);
    int before = jobsSoFar();
    assertThat(shown(df.query("id % 5 == 4").select("id"))).isEqualTo("[[4], [9], [14]]");
    assertThat(jobsSoFar()).isEqualTo(before);
    assertThat(shown(df.query("id % 150000 == 4").select("id")))
        .isEqualTo("[[4], [150004], [300004]]");
    assertThat(jobsSoFar()).isGreaterThan(before);
  }
}
