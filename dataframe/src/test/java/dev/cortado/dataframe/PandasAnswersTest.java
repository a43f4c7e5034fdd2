package dev.cortado.dataframe;

import static dev.cortado.dataframe.Frames.PD;
import static dev.cortado.dataframe.Frames.series;
import static dev.cortado.dataframe.Frames.text;
import static java.util.Arrays.asList;
import static org.apache.spark.sql.functions.avg;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.desc;
import static org.apache.spark.sql.functions.first;
import static org.apache.spark.sql.functions.max;
import static org.apache.spark.sql.functions.sum;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The places where plain Spark gives another answer than pandas. */
class PandasAnswersTest {
  private final DataFrame left = PD.of("k", asList("b", null, "a", "c"), "v", List.of(1, 2, 3, 4));
  private final DataFrame right =
      PD.of("k", asList("a", null, "b", "d"), "v", List.of(10, 20, 30, 40));
  private final DataFrame gaps =
      PD.sql("select * from values ('x',null),('x',2d),('x',double('NaN')),('w',null) t(k,v)");

  @Test
  void correlationSkipsIncompletePairs() {
    var df = PD.of("a", asList(1, 2, null, 3), "b", List.of(6, 4, 100, 2));
    assertThat(df.get("a").corr(df.get("b"))).isCloseTo(-1, within(1e-12));
    assertThat(text(df.corr().round(9))).isEqualTo("column,a,b | a,1.0,-1.0 | b,-1.0,1.0");
  }

  @Test
  void quartilesAreExact() {
    assertThat(text(series(1, 2, 3, 4).describe().iloc(4, 7)))
        .isEqualTo("statistic,v | 25%,1.75 | 50%,2.5 | 75%,3.25");
  }

  @Test
  void missingKeysAreLeftOut() {
    assertThat(text(left.groupBy("k").size())).isEqualTo("k,size | a,1 | b,1 | c,1");
    assertThat(left.get("k").valueCounts().shape().rows()).isEqualTo(3);
    assertThat(gaps.get("v").nunique()).isEqualTo(1);
  }

  @Test
  void tiesAndDistinctValuesComeAsFirstSeen() {
    var letters = series("c", "a", "b", "b", null, "a");
    assertThat(text(letters.valueCounts())).isEqualTo("v,count | a,2 | b,2 | c,1");
    assertThat(letters.unique()).containsExactly("c", "a", "b", null);
  }

  @Test
  void theSumOfNothingIsZeroAndNaNIsSkipped() {
    assertThat(text(gaps.groupBy("k").sum("v"))).isEqualTo("k,v | w,0.0 | x,2.0");
    assertThat(
            text(
                gaps.groupBy("k")
                    .agg(sum("v"), avg("v").as("m"), max("v"), count("v"), first("v").as("f"))))
        .isEqualTo("k,sum(v),m,max(v),count(v),f | w,0.0,null,null,0,null | x,2.0,2.0,2.0,1,2.0");
    assertThat(gaps.get("v").max()).isEqualTo(2.0);
  }

  @Test
  void negationKeepsMissingValuesAndNaNIsNotLarge() {
    assertThat(gaps.filter(gaps.get("v").ne(2)).shape().rows()).isEqualTo(3);
    assertThat(gaps.filter(gaps.get("v").gt(1).not()).shape().rows()).isEqualTo(3);
    assertThat(gaps.query("v != 2").shape().rows()).isEqualTo(3);
    assertThat(gaps.filter(col("v").gt(1)).shape().rows()).isEqualTo(1);
  }

  @Test
  void missingValuesSortLastBothWays() {
    assertThat(left.sortValues("k").get("v").toList()).containsExactly(3L, 1L, 4L, 2L);
    assertThat(left.sortValues(desc("k")).get("v").toList()).containsExactly(4L, 1L, 3L, 2L);
    assertThat(gaps.sortValues(desc("v")).get("v").iloc(0)).isEqualTo(2.0);
  }

  @Test
  void mergesMatchMissingKeysAndKeepAnOrder() {
    assertThat(text(left.merge(right, "k"))).isEqualTo("k,v_x,v_y | b,1,30 | null,2,20 | a,3,10");
    assertThat(text(left.merge(right, o -> o.on("k").how("outer").suffixes("", "2"))))
        .isEqualTo("k,v,v2 | a,3,10 | b,1,30 | c,4,null | d,null,40 | null,2,20");
    assertThat(text(left.merge(right, o -> o.on("k").how("left_anti").indicator(true))))
        .isEqualTo("k,v_x,v_y,_merge | c,4,null,left_only");
    assertThat(left.merge(right, o -> o.how("cross")).get("v_y").head(2).toList())
        .containsExactly(10L, 20L);
  }

  @Test
  void aNumberKeyDoesNotJoinATextKey() {
    assertThatThrownBy(() -> left.merge(right, o -> o.leftOn("v").rightOn("k")))
        .hasMessageContainingAll("\"v\" (long)", "\"k\" (string)", "astype");
  }

  @Test
  void firstMeansTheFirstRowOrTheFirstPresentValue() {
    assertThat(text(gaps.dropDuplicates("k"))).isEqualTo("k,v | x,null | w,null");
    assertThat(text(gaps.groupBy("k").first("v"))).isEqualTo("k,v | w,null | x,2.0");
  }

  @Test
  void concatMatchesByName() {
    assertThat(
            text(
                PD.concat(left.head(1), right.select("v", "k").head(1), PD.of("w", List.of(true)))))
        .isEqualTo("k,v,w | b,1,null | a,10,null | null,null,true");
  }

  @Test
  void arithmeticIsPythons() {
    assertThat(series(2.5, 3.5).round().toList()).containsExactly(2.0, 4.0);
    assertThat(series(-7).floordiv(2).toList()).containsExactly(-4L);
    assertThat(series(-7).mod(3).toList()).containsExactly(2L);
    assertThat(series(1, 0).div(0).toList()).containsExactly(Double.POSITIVE_INFINITY, null);
  }

  @Test
  void skewIsCorrectedForBias() {
    assertThat(series(0, 0, 3).skew()).isCloseTo(Math.sqrt(3), within(1e-12));
  }

  @Test
  void fillingWholeNumbersWithAFractionKeepsIt() {
    assertThat(series(1, null).fillna(2.7).toList()).containsExactly(1.0, 2.7);
  }

  @Test
  void tiesShareTheirAverageRank() {
    assertThat(series(10, 20, 20, 30).rank().toList()).containsExactly(1.0, 2.5, 2.5, 4.0);
  }

  @Test
  void gapsStayInRunningTotalsAndWindowsStartEmpty() {
    assertThat(series(1, null, 2).cumsum().toList()).containsExactly(1L, null, 3L);
    assertThat(series(1, 2, 4).rolling(2).mean().toList()).containsExactly(null, 1.5, 3.0);
  }

  @Test
  void emptyCellsAndMonthsArePresent() {
    assertThat(text(PD.of("a", List.of("x", "y"), "b", List.of(1, 2)).crosstab("a", "b")))
        .isEqualTo("a,1,2 | x,1,0 | y,0,1");
    var days =
        PD.of(
            "day", List.of(LocalDate.of(2024, 3, 1), LocalDate.of(2024, 1, 5)), "v", List.of(1, 2));
    assertThat(text(days.resample("day", "ME").sum("v")))
        .isEqualTo("day,v | 2024-01-31,2 | 2024-02-29,0 | 2024-03-31,1");
  }

  @Test
  void aSampleHasExactlyItsSizeAndStaysTheSame() {
    var numbers = PD.of(TestSpark.session().range(0, 1000, 1, 3));
    var ten = numbers.sample(10);
    assertThat(ten.get("id").toList())
        .hasSize(10)
        .doesNotHaveDuplicates()
        .isEqualTo(ten.get("id").toList());
    assertThat(numbers.sample(0.25, 7).shape().rows()).isEqualTo(250);
    assertThat(numbers.sample(5, 1).equals(numbers.sample(5, 1))).isTrue();
    assertThat(numbers.sample(5, 1).equals(numbers.sample(5, 2))).isFalse();
  }

  @Test
  void mondayIsZeroAndATimeInADaylightSavingGapStays() {
    TestSpark.session().conf().set("spark.sql.session.timeZone", "America/New_York");
    try {
      var time = series("2024-03-10 02:30").toDatetime();
      assertThat(time.toList()).containsExactly(LocalDateTime.of(2024, 3, 10, 2, 30));
      assertThat(time.dt().hour().toList()).containsExactly(2L);
      assertThat(time.dt().strftime("%H:%M").toList()).containsExactly("02:30");
      assertThat(time.dt().floor("h").toList())
          .containsExactly(LocalDateTime.of(2024, 3, 10, 2, 0));
      assertThat(time.add(Duration.ofDays(1)).dt().dayOfWeek().toList()).containsExactly(0L);
    } finally {
      TestSpark.session().conf().unset("spark.sql.session.timeZone");
    }
  }

  @Test
  void textCallsReadTheirArgumentsAsPandasDoes() {
    assertThat(series("abc", null).str().contains("a.c").toList()).containsExactly(true, false);
    assertThat(series("a.b").str().split(".").toList()).containsExactly(List.of("a", "b"));
    assertThat(series("\t a\u00a0\n").str().strip().toList()).containsExactly("a");
    assertThat(series("x1", "y").str().extract("(\\d)").toList()).containsExactly("1", null);
  }
}
