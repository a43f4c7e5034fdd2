package dev.cortado.dataframe;

import static dev.cortado.dataframe.Frames.PD;
import static dev.cortado.dataframe.Frames.text;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.desc;
import static org.apache.spark.sql.functions.max;
import static org.apache.spark.sql.functions.row_number;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.expressions.Window;
import org.junit.jupiter.api.Test;

/** Spark's Columns and SQL on frames with awkward names. */
class SparkColumnsTest {
  private final DataFrame df =
      PD.of(
          "a",
          List.of(1, 2),
          "A",
          List.of(20, 10),
          "x.y",
          List.of(5, 6),
          "b`c d",
          List.of("p", "q"));

  @Test
  void namesMeanExactlyTheirColumns() {
    assertThat(text(df.assign("s", col("a").plus(col("A")).plus(col("x.y"))).select("s")))
        .isEqualTo("s | 26 | 18");
    assertThat(text(df.query("A < 15 & `x.y` = 6 & `b``c d` == 'q'").select("a")))
        .isEqualTo("a | 2");
    assertThat(
            text(
                df.sortValues(desc("x.y"))
                    .groupBy("b`c d")
                    .agg(max("A").as("A"), max("a").as("a"))))
        .isEqualTo("b`c d,A,a | p,20,1 | q,10,2");
  }

  @Test
  void quotedTextInAQueryIsLeftAlone() {
    assertThat(text(PD.of("v", List.of("a & b", "in [x]")).query("v in ['a & b']")))
        .isEqualTo("v | a & b");
  }

  @Test
  void membersOfStructsAndColumnsOfTheSourceResolve() {
    Dataset<Row> source = TestSpark.session().sql("select named_struct('x', 7) s, 1 n");
    assertThat(text(PD.of(source).select(col("s.x").as("x"), source.col("n"))))
        .isEqualTo("x,n | 7,1");
  }

  @Test
  void aWindowLeavesTheRowsInOrder() {
    assertThat(df.assign("r", row_number().over(Window.orderBy("A"))).get("r").toList())
        .containsExactly(2, 1);
  }

  @Test
  void repeatedNamesShowButCannotBeChosen() {
    var twice = PD.sql("select 1 v, 2 v");
    assertThat(text(twice.head())).isEqualTo("v,v | 1,2");
    assertThatThrownBy(() -> twice.get("v")).hasMessageContaining("setColumns");
    assertThat(twice.setColumns("a", "b").get("b").sum()).isEqualTo(2L);
  }

  @Test
  void noBookkeepingColumnShows() {
    var worked = df.sortValues("A").assign("a", df.get("a").rank()).dropDuplicates("a").tail(1);
    assertThat(worked.toDataset().columns()).containsExactly("a", "A", "x.y", "b`c d");
  }
}
