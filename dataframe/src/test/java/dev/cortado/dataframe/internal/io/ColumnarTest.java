package dev.cortado.dataframe.internal.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cortado.dataframe.TestSpark;
import dev.cortado.dataframe.internal.exec.QueryExecutor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;

class ColumnarTest extends FileTestBase {
  private static Dataset<Row> range(int from, int to) {
    return TestSpark.session().range(from, to, 1, 1).selectExpr("id", "sha2(string(id), 256) t");
  }

  @Test
  void severalFilesKeepTheirOrderAndAllTheirColumns() throws IOException {
    Files.createDirectory(folder.resolve("a [b]"));
    PD.of(range(0, 2)).toParquet(path("a [b]/1.parquet"));
    PD.of(range(2, 500).selectExpr("id", "id * 2 twice")).toParquet(path("a [b]/2.parquet"));
    for (String path : List.of(path("a [b]"), path("a [b]/*.parquet"))) {
      Dataset<Row> table = PD.readParquet(path).toDataset();
      assertThat(table.columns()).containsExactly("id", "t", "twice");
      assertThat(column(table, "id")).as(path).isEqualTo(column(range(0, 500), "id"));
    }
    PD.of(range(0, 1).selectExpr("t id")).toParquet(path("a [b]/3.parquet"));
    assertRefused(() -> PD.readParquet(path("a [b]")), "3.parquet has other types");
  }

  @Test
  void largeFilesAreScannedInOrderAndKnownWhenReplaced() {
    PD.of(range(0, 1000)).toParquet(path("1.parquet"));
    PD.of(range(1000, 50_000)).toParquet(path("2.parquet"));
    Dataset<Row> table = PD.readParquet(folder.toString()).toDataset();
    assertThat(column(table.select("id").where("id in (5, 999, 1000, 49999)"), "id"))
        .containsExactly(5L, 999L, 1000L, 49_999L);
    assertThat(table.where("id = 5").queryExecution().executedPlan().toString())
        .contains("EqualTo(id,5)");
    PD.of(table.limit(3)).toParquet(path("2.parquet"));
    assertRefused(() -> QueryExecutor.collect(table.select("t")), "has changed");
  }

  @Test
  void orcFoldersGiveTheirPartitionColumns() {
    range(0, 4)
        .selectExpr("id", "array(id) a", "id div 2 half")
        .write()
        .partitionBy("half")
        .orc(path("orc"));
    assertThat(show(PD.readOrc(path("orc")).toDataset().selectExpr("id", "a[0] a", "half")))
        .isEqualTo("id:bigint a:bigint half:int | 0,0,0 | 1,1,0 | 2,2,1 | 3,3,1");
    assertRefused(() -> PD.readParquet(path("orc")), "readOrc");
  }

  @Test
  void aFileThatIsCutShortIsRefused() throws IOException {
    PD.of(range(0, 100)).toParquet(path("whole.parquet"));
    byte[] whole = Files.readAllBytes(Path.of(path("whole.parquet")));
    assertRefused(
        () -> PD.readParquet(file("cut.parquet", Arrays.copyOf(whole, 2000))),
        "cut.parquet is cut short");
    assertRefused(() -> PD.readParquet(file("none.parquet", "")), "is empty");
  }
}
