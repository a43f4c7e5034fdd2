package dev.cortado.dataframe;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.spark.util.LongAccumulator;
import org.junit.jupiter.api.Test;

class LambdaKeysTest {
  private static void groupByLambda() {
    DataFrame rows = new DataFrames(TestSpark.session()).of(TestSpark.session().range(0, 9, 1, 2));
    LongAccumulator calls = TestSpark.session().sparkContext().longAccumulator();
    Series key =
        rows.get("id")
            .map(
                (Long id) -> {
                  calls.add(1);
                  return id % 3 == 0 ? Double.NaN : (double) (id % 3);
                });
    Groups groups = rows.assign("k", key).groupBy("k");
    assertThat(groups.sum("id").toCsv().lines()).containsExactly("k,id", "1.0,12", "2.0,15");
    assertThat(calls.value()).isEqualTo(9);
    assertThat(groups.median("id").toCsv().lines()).containsExactly("k,id", "1.0,4.0", "2.0,5.0");
  }

  @Test
  void aKeysLambdaRunsOnceARowAndMissingKeysAreLeftOut() {
    groupByLambda();
    TestSpark.asLargeData(
        () -> {
          groupByLambda();
          return true;
        });
  }
}
