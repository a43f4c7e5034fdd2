package dev.cortado.dataframe;

import static dev.cortado.dataframe.Frames.PD;
import static org.apache.spark.sql.functions.desc;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.cortado.dataframe.internal.engine.NativeLog;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.collections4.ListUtils;
import org.apache.spark.ml.feature.VectorAssembler;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.ml.regression.LinearRegression;
import org.apache.spark.ml.regression.LinearRegressionModel;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MachineLearningTest {
  private static final SparkSession SPARK = TestSpark.session();
  private static final int ROWS = 2_000;

  @TempDir Path folder;

  private static Dataset<Row> features(Dataset<Row> flats) {
    return new VectorAssembler()
        .setInputCols(new String[] {"area", "rooms"})
        .setOutputCol("features")
        .transform(flats);
  }

  private static LinearRegressionModel fit(Dataset<Row> flats) {
    return new LinearRegression().setLabelCol("price").fit(features(flats));
  }

  private static Dataset<Row> merged() {
    Dataset<Row> flats =
        SPARK
            .range(0, ROWS, 1, 3)
            .selectExpr("id area", "id % 3 kind", "id * 2 + id % 3 * 10 price");
    DataFrame kinds = PD.of(SPARK.range(3).selectExpr("id kind", "id + 1 rooms"));
    return PD.of(flats).merge(kinds, "kind").sortValues(desc("price")).toDataset();
  }

  @Test
  void aSolversPassesReadOneResultOfAMerge() {
    long before = NativeLog.finished();
    LinearRegression regression = new LinearRegression().setLabelCol("price").setSolver("l-bfgs");
    LinearRegressionModel model = TestSpark.natively(() -> regression.fit(features(merged())));
    assertThat(model.coefficients().toArray()).containsExactly(new double[] {2, 10}, within(1e-3));
    // One is for the solver, and the others are for the model's summary.
    assertThat(NativeLog.finished() - before).isBetween(1L, 3L);
  }

  @Test
  void aSortedFrameIsCutTheSameWayForEachRead() {
    List<Row> all = merged().collectAsList();
    TestSpark.natively(
        () -> {
          assertThat(merged().javaRDD().collect()).isEqualTo(all);
          Dataset<Row>[] halves = merged().randomSplit(new double[] {1, 1}, 5);
          assertThat(ListUtils.union(halves[0].collectAsList(), halves[1].collectAsList()))
              .containsExactlyInAnyOrderElementsOf(all);
          Dataset<Row> some = merged().sample(0.1, 5);
          return assertThat(some.select("area").as(Encoders.LONG()).collectAsList())
              .isEqualTo(
                  some.collectAsList().stream().map(row -> row.<Long>getAs("area")).toList());
        });
  }

  @Test
  void vectorsPassThroughFramesOfACsv() {
    String path = folder.resolve("flats.csv").toString();
    PD.of(SPARK.range(ROWS).selectExpr("id area", "id % 3 rooms", "id * 2 + id % 3 * 10 price"))
        .toCsv(path);
    Dataset<Row> flats = PD.readCsv(path).toDataset();
    DataFrame scored = PD.of(fit(flats).transform(features(flats)));
    Vector last = Vectors.dense(new double[] {1999, 1});
    assertThat(scored.head(3).toHtml()).contains("[2.0, 2.0]");
    assertThat(scored.cache().get("features").toList()).hasSize(ROWS).endsWith(last);
    assertThat((Double) scored.get("prediction").max()).isCloseTo(4014, within(1e-6));
  }
}
