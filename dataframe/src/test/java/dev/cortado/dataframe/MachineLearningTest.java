package dev.cortado.dataframe;

import static dev.cortado.dataframe.Frames.PD;
import static org.apache.spark.sql.functions.desc;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.cortado.dataframe.internal.base.FastPath;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.apache.spark.ml.feature.VectorAssembler;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.ml.regression.LinearRegression;
import org.apache.spark.ml.regression.LinearRegressionModel;
import org.apache.spark.sql.Dataset;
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

  private static int shufflesOf(Supplier<?> work) {
    int before = SPARK.sparkContext().newShuffleId();
    TestSpark.asLargeData(work);
    return SPARK.sparkContext().newShuffleId() - before - 1;
  }

  @Test
  void aFitComputesAMergedFrameOnce() {
    int once = shufflesOf(() -> merged().collectAsList());
    Supplier<?> fitting =
        () ->
            assertThat(fit(merged()).coefficients().toArray())
                .containsExactly(new double[] {2, 10}, within(1e-6));
    assertThat(shufflesOf(fitting)).isPositive().isEqualTo(once);
    assertThat(shufflesOf(() -> TestSpark.with(FastPath.ALL, "false", fitting)))
        .isGreaterThan(once);
  }

  @Test
  void storedRowsAreThoseOfThePlanInItsOrder() {
    Dataset<Row> all = TestSpark.asLargeData(MachineLearningTest::merged);
    for (Dataset<Row> part :
        List.of(
            all.where("rooms = 2"),
            all,
            all.where("area < 9").select("price", "area"),
            all.sample(0.1, 5),
            all.where("rand(5) < 0.1"))) {
      assertThat(TestSpark.asLargeData(() -> part.javaRDD().collect()))
          .isEqualTo(part.collectAsList());
    }
  }

  @Test
  void aTableThatChangesIsReadAgain() {
    SPARK
        .range(3)
        .write()
        .option("path", folder.toString())
        .mode("overwrite")
        .saveAsTable("growing");
    try {
      TestSpark.asLargeData(
          () -> {
            Dataset<Row> sorted = PD.of(SPARK.table("growing")).sortValues("id").toDataset();
            assertThat(sorted.select("id").javaRDD().count()).isEqualTo(3);
            SPARK.sql("insert into growing values (9)");
            return assertThat(sorted.select("id").javaRDD().count()).isEqualTo(4);
          });
    } finally {
      SPARK.sql("drop table growing");
    }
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
