package dev.cortado.dataframe.internal.exec;

import static dev.cortado.dataframe.RandomTables.texts;
import static org.apache.spark.sql.functions.max;
import static org.apache.spark.sql.functions.min;
import static org.apache.spark.sql.functions.sum;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cortado.dataframe.RandomTables;
import dev.cortado.dataframe.TestSpark;
import dev.cortado.dataframe.internal.base.FastPath;
import dev.cortado.dataframe.internal.engine.Engines;
import dev.cortado.dataframe.internal.store.SegmentSerializer;
import java.util.function.Supplier;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.columnar.DefaultCachedBatchSerializer;
import org.apache.spark.sql.execution.columnar.InMemoryRelation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CachesTest {
  private static LogicalPlan onExecutors(Dataset<Row> table) {
    return TestSpark.asLargeData(() -> Caches.store(Query.of(table), true));
  }

  private static Object serializer(LogicalPlan stored) {
    return ((InMemoryRelation) stored).cacheBuilder().serializer();
  }

  private static Dataset<Row> read(Dataset<Row> table, LogicalPlan stored) {
    return Query.of(table).with(stored).toDataset();
  }

  private static void assertSameRows(Dataset<Row> found, Dataset<Row> wanted) {
    assertThat(texts(QueryExecutor.collect(found))).isEqualTo(texts(QueryExecutor.collect(wanted)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"true", "false"})
  void segmentsGiveBackEveryValueAsColumnsOrAsRows(String asColumns) {
    Dataset<Row> table = RandomTables.flat(2, 6_300);
    LogicalPlan stored = onExecutors(table);
    assertThat(serializer(stored)).isInstanceOf(SegmentSerializer.class);
    Dataset<Row> cached = read(table, stored);
    TestSpark.with(
        "spark.sql.inMemoryColumnarStorage.enableVectorizedReader",
        asColumns,
        () -> {
          assertSameRows(cached, table);
          assertSameRows(
              cached.where("c4 > 0").select("c7", "c2"), table.where("c4 > 0").select("c7", "c2"));
          return assertThat(cached.count()).isEqualTo(6_300);
        });
  }

  @Test
  void otherTypesComeBackFromExecutorsAndFromTheDriver() {
    Dataset<Row> table = RandomTables.everyType(1, 6_300);
    assertSameRows(read(table, onExecutors(table)), table);
    Query query = Query.of(table);
    assertSameRows(read(table, Caches.onDriver(query, QueryExecutor.relation(query))), table);
  }

  @Test
  void duckDbReadsSegments() {
    Dataset<Row> table = RandomTables.flat(2, 6_300);
    Dataset<Row> cached = read(table, onExecutors(table));
    Supplier<Dataset<Row>> sums =
        () -> cached.groupBy("c1").agg(sum("c6"), sum("c2"), max("c8"), min("c9")).orderBy("c1");
    assertThat(Engines.agree(sums, true)).isEqualTo(Engines.Share.ALL);
  }

  @Test
  void sparksOwnCachesAndThoseWithoutFastPathsKeepSparksFormat() {
    Dataset<Row> table = TestSpark.session().range(77).toDF();
    assertThat(serializer(onExecutors(table))).isInstanceOf(SegmentSerializer.class);
    assertThat(serializer(TestSpark.with(FastPath.ALL, "false", () -> onExecutors(table))))
        .isInstanceOf(DefaultCachedBatchSerializer.class);
    Dataset<Row> own = TestSpark.session().range(78).toDF().cache();
    assertThat(serializer(own.queryExecution().withCachedData()))
        .isInstanceOf(DefaultCachedBatchSerializer.class);
    own.unpersist();
  }
}
