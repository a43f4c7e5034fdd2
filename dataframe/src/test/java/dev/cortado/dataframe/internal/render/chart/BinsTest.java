package dev.cortado.dataframe.internal.render.chart;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

final class BinsTest {
  @Property(seed = "7", tries = 500)
  void roundBinsCoverTheRangeInFewSteps(
      @ForAll int start,
      @ForAll @IntRange(max = 1_000_000) int span,
      @ForAll @IntRange(min = -9, max = 9) int exponent) {
    double low = start * Math.pow(10, exponent);
    double high = (start + (double) span) * Math.pow(10, exponent);
    Bins bins = Bins.round(Scale.NUMBER, low, high);
    double slack = bins.width() * 1e-4;
    assertThat(bins.count()).isBetween(1, 32);
    assertThat(bins.edge(0)).isLessThanOrEqualTo(low + slack);
    assertThat(bins.edge(bins.count())).isGreaterThanOrEqualTo(high - slack);
  }

  @Test
  void eachFaceOfADieHasItsOwnBin() {
    assertThat(Bins.round(Scale.WHOLE, 1, 6)).isEqualTo(new Bins(1, 1, 6));
  }

  @Test
  void edgesAreRoundInDecimal() {
    assertThat(Bins.round(Scale.NUMBER, 0, 2.9).edge(3)).isEqualTo(0.3);
  }
}
