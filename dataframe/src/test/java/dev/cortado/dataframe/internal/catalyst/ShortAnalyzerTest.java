package dev.cortado.dataframe.internal.catalyst;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cortado.dataframe.DataFrame;
import dev.cortado.dataframe.DataFrames;
import dev.cortado.dataframe.TestSpark;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.analysis.UnresolvedAttribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.Metadata;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShortAnalyzerTest {
  private static final SparkSession SPARK = (SparkSession) TestSpark.session();

  private static final LogicalPlan ROWS =
      Catalyst.plan(
          SPARK.sql(
              "select 1 i, 2L l, 1.5d x, 2.25 m, '3' s, true b, date'2024-02-29' d,"
                  + " timestamp_ntz'2024-01-01 10:00:00' t, interval 2 hours h, array(1) a, null n,"
                  + " 'A' collate utf8_lcase folded"));

  private static LogicalPlan select(String sql) {
    Expression bound =
        Catalyst.rewrite(
            SPARK.expression(functions.expr(sql)),
            node ->
                node instanceof UnresolvedAttribute name
                    ? (Expression) ROWS.resolveQuoted(name.name(), String::equals).get()
                    : node);
    return Catalyst.project(List.of(Catalyst.alias(bound, "v", Metadata.empty())), ROWS);
  }

  /** What the quick rules gave, if they finished, must be what all rules give. */
  private static boolean agreesIfQuick(String sql) {
    LogicalPlan quick = ShortAnalyzer.analyse(SPARK, select(sql));
    if (quick.analyzed()) {
      LogicalPlan whole =
          Catalyst.plan(org.apache.spark.sql.classic.Dataset.ofRows(SPARK, select(sql)));
      assertThat(quick.canonicalized()).as(sql).isEqualTo(whole.canonicalized());
    }
    return quick.analyzed();
  }

  @Test
  void randomExpressionsComeOutAsFromTheWholeAnalyser() {
    Random random = new Random(8);
    try {
      for (boolean ansi : List.of(false, true)) {
        SPARK.conf().set("spark.sql.ansi.enabled", ansi);
        long quick =
            IntStream.range(0, 400).filter(n -> agreesIfQuick(expression(random, 2))).count();
        assertThat(quick).isGreaterThan(100);
      }
    } finally {
      SPARK.conf().unset("spark.sql.ansi.enabled");
    }
  }

  private static String expression(Random random, int depth) {
    List<String> leaves = List.of("i l x m s b d t h a n 1 2.5 '4' null i l x".split(" "));
    List<String> forms =
        List.of(
            ("(? + ?); (? - ?); (? * ?); (? / ?); (? div ?); (? > ?); (? = ?); (? in (?, ?));"
                    + " (? between ? and ?); (? || ?); coalesce(?, ?); nvl(?, ?); greatest(?, ?); if(b, ?, ?);"
                    + " (case when b then ? else ? end); array(?, ?); cast(? as string); round(?, 1); abs(?);"
                    + " year(?); upper(?); (? is null)")
                .split("; "));
    if (depth == 0 || (depth == 1 && random.nextBoolean())) {
      return leaves.get(random.nextInt(leaves.size()));
    }
    return Pattern.compile("\\?")
        .matcher(forms.get(random.nextInt(forms.size())))
        .replaceAll(hole -> expression(random, depth - 1));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "sum(i)",
        "sum(i) over ()",
        "explode(a)",
        "rand() + i",
        "transform(a, (v, k) -> i)",
        "folded = 'a'",
        "no_such_function(i)",
        "a + 1",
        "i in (select 1)"
      })
  void whatNeedsOtherRulesIsLeftAlone(String sql) {
    assertThat(ShortAnalyzer.analyse(SPARK, select(sql)).analyzed()).isFalse();
  }

  @Test
  void aCharColumnIsStillPadded(@TempDir Path folder) {
    SPARK.sql("create table padded (c char(3)) using parquet location '" + folder.toUri() + "'");
    try {
      SPARK.sql("insert into padded values ('a')");
      DataFrame frame = new DataFrames(SPARK).of(SPARK.table("padded"));
      assertThat(frame.query("c == 'a'").shape().rows()).isEqualTo(1);
    } finally {
      SPARK.sql("drop table padded");
    }
  }
}
