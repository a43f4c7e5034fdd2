package dev.cortado.dataframe.internal.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.cortado.dataframe.TestSpark;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;

class WritersTest extends FileTestBase {
  private static Dataset<Row> sql(String query) {
    return TestSpark.session().sql(query);
  }

  private String text(String name) throws IOException {
    return Files.readString(Path.of(path(name)));
  }

  @Test
  void valuesAreSpeltAsPandasSpellsThem() {
    assertThat(
            PD.of(
                    sql(
                        "select 1 n, 2e7 x, 1e-7 y, double('nan') z, true b, date'2024-01-31' d, timestamp_ntz'2024-01-31 10:00:00' t, 'a,\"b' s, array(named_struct('k', 1.50)) a"))
                .toCsv())
        .isEqualTo(
            "n,x,y,z,b,d,t,s,a\n1,20000000.0,1.0e-7,,True,2024-01-31,2024-01-31 10:00:00,\"a,\"\"b\",\"[{\"\"k\"\":1.50}]\"\n");
  }

  @Test
  void formulasAreGuardedUnlessAskedNotTo() throws IOException {
    Dataset<Row> table =
        sql(
            "select * from values ('=1+1', -1), ('@SUM(A1)', 2), ('-', 3), ('+13%', 4), ('-2+3', 5) as t(`=t`, n)");
    PD.of(table).toCsv(path("a.csv"));
    assertThat(text("a.csv")).isEqualTo("'=t,n\n'=1+1,-1\n'@SUM(A1),2\n-,3\n+13%,4\n'-2+3,5\n");
    assertThat(notices()).contains("4 values", "escapeFormulas(false)");
    assertThat(column(PD.readCsv(path("a.csv")).toDataset(), "=t")).isEqualTo(column(table, "=t"));
    PD.of(table.limit(1)).toCsv(path("a.tsv"), o -> o.escapeFormulas(false).encoding("utf-8-sig"));
    assertThat(text("a.tsv")).isEqualTo("\uFEFF=t\tn\n=1+1\t-1\n");
  }

  @Test
  void jsonIsAnArrayOrLines() throws IOException {
    Dataset<Row> table = sql("select id, map('k', null) m from range(2)");
    PD.of(table).toJson(path("a.json"));
    PD.of(table).toJson(path("a.jsonl"));
    assertThat(text("a.json"))
        .isEqualTo("[\n{\"id\":0,\"m\":{\"k\":null}},\n{\"id\":1,\"m\":{\"k\":null}}\n]\n");
    assertThat(text("a.jsonl"))
        .isEqualTo("{\"id\":0,\"m\":{\"k\":null}}\n{\"id\":1,\"m\":{\"k\":null}}\n");
  }

  @Test
  void aFailedWriteLeavesTheOldFileAndNothingElse() throws IOException {
    String path = file("old", "before");
    Dataset<Row> failing = sql("select 1 div (id - 999) v from range(0, 1000, 1, 2)");
    assertThatThrownBy(
            () ->
                TestSpark.asLargeData(
                    () -> {
                      PD.of(failing).toCsv(path);
                      return path;
                    }))
        .hasMessageContaining("DIVIDE_BY_ZERO");
    assertRefused(
        () -> PD.of(sql("select '€' t")).toCsv(path, o -> o.encoding("latin1")),
        "ISO-8859-1 lacks");
    assertRefused(() -> PD.of(sql("select repeat('x', 40000) t")).toExcel(path), "32,767");
    assertRefused(
        () -> PD.of(sql("select true b from range(1048576)")).toExcel(path), "1,048,575 rows");
    assertRefused(() -> PD.of(failing).toParquet(folder.toString()), "folder");
    assertRefused(() -> PD.of(failing).toParquet(path("none/a.parquet")), "no folder");
    assertRefused(() -> PD.of(failing).toCsv(path("a.csv.zip")), ".gz");
    assertThat(text("old")).isEqualTo("before");
    assertThat(folder.toFile().list()).containsExactly("old");
  }

  @Test
  void aReplacedFileKeepsItsPermissionsAndLinks() throws IOException {
    Path real = Path.of(file("real.csv", "n\n1\n2\n"));
    Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rw-------"));
    Path link = Files.createSymbolicLink(folder.resolve("link.csv"), real);
    Dataset<Row> table = PD.readCsv(link.toString()).toDataset();
    PD.of(table.where("n > 1")).toCsv(link.toString());
    assertThat(real).hasContent("n\n2\n");
    assertThat(link).isSymbolicLink();
    assertThat(Files.getPosixFilePermissions(real))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    assertThat(table.count()).isEqualTo(2);
  }

  @Test
  void aReplacedFileKeepsItsOwnerAndGroup() throws IOException {
    assumeTrue(System.getProperty("user.name").equals("root"), "Only root gives files away");
    Path team = Path.of(file("team.csv", "old"));
    Files.setAttribute(team, "unix:uid", 1234);
    Files.setAttribute(team, "unix:gid", 4321);
    Files.setPosixFilePermissions(team, PosixFilePermissions.fromString("rw-rw----"));
    PD.of(sql("select 1 n")).toCsv(team.toString());
    assertThat(team).hasContent("n\n1\n");
    assertThat(Files.readAttributes(team, "unix:uid,gid,mode"))
        .isEqualTo(Map.of("uid", 1234, "gid", 4321, "mode", 0100660));
  }

  @Test
  void hardLinksAndLinksToNothingStayLinks() throws IOException {
    Path first = Path.of(file("first.csv", "old"));
    Path second = Files.createLink(folder.resolve("second.csv"), first);
    PD.of(sql("select 'longer' n")).toCsv(first.toString());
    assertThat(second).hasContent("n\nlonger\n");
    PD.of(sql("select 1 n")).toCsv(second.toString());
    assertThat(first).hasContent("n\n1\n");

    Path latest = Files.createSymbolicLink(folder.resolve("latest.csv"), Path.of("new.csv"));
    PD.of(sql("select 2 n")).toCsv(latest.toString());
    assertThat(latest).isSymbolicLink();
    assertThat(text("new.csv")).isEqualTo("n\n2\n");
    Path loop = Files.createSymbolicLink(folder.resolve("loop.csv"), Path.of("loop.csv"));
    assertRefused(() -> PD.of(sql("select 2 n")).toCsv(loop.toString()), "circle");
    assertThat(folder.toFile().list()).hasSize(5);
  }
}
