package dev.cortado.dataframe.internal.exec;

import static dev.cortado.dataframe.RandomTables.texts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cortado.dataframe.RandomTables;
import dev.cortado.dataframe.TestSpark;
import dev.cortado.dataframe.internal.base.FastPath;
import dev.cortado.dataframe.internal.catalyst.Lifting;
import java.util.List;
import java.util.Random;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;

class BulkTakeTest {
  private static List<String> take(Dataset<Row> table, int most) {
    return TestSpark.asLargeData(() -> texts(BulkTake.take(Lifting.of(table), most)));
  }

  private static List<String> plain(Dataset<Row> table) {
    return TestSpark.with(
        FastPath.ALL, "false", () -> texts(BulkTake.take(Lifting.of(table), 1_000_000)));
  }

  @Test
  void everyValueArrivesAsByAPlainTake() {
    Dataset<Row> table = RandomTables.flat(2, 6_300);
    assertThat(take(table, 1_000_000)).hasSize(6_300).isEqualTo(plain(table));
    assertThat(take(table.where("id % 2 = 2"), 10)).isEmpty();
  }

  @Test
  void aLimitMayFallAnywhereAmongUnevenPartitions() {
    Dataset<Row> table =
        TestSpark.session()
            .range(0, 3_000, 1, 30)
            .where("id % 100 < hash(id div 100) % 100")
            .toDF();
    List<String> all = plain(table);
    Random random = new Random(3);
    for (int most :
        new int[] {1, random.nextInt(all.size()), all.size() - 1, all.size(), all.size() + 1}) {
      assertThat(take(table, most)).isEqualTo(all.subList(0, Math.min(most, all.size())));
    }
  }

  @Test
  void aPartitionMayFillSeveralBatches() {
    Dataset<Row> table =
        TestSpark.session().range(0, 120_000, 1, 2).selectExpr("id", "string(id) t");
    assertThat(take(table, 115_000).equals(plain(table).subList(0, 115_000))).isTrue();
  }

  @Test
  void aFailureInATaskArrives() {
    Dataset<Row> table = TestSpark.session().range(0, 900, 1, 9).selectExpr("1 div (id - 899) v");
    assertThatThrownBy(() -> take(table, 1_000)).hasMessageContaining("DIVIDE_BY_ZERO");
  }
}
