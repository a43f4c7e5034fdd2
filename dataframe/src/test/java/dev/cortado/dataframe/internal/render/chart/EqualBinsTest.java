package dev.cortado.dataframe.internal.render.chart;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

final class EqualBinsTest {
  @Property(seed = "7", tries = 500)
  void roundBinsCoverTheRangeInFewSteps(
      @ForAll int start,
      @ForAll @IntRange(max = 1_000_000) int span,
      @ForAll @IntRange(min = -9, max = 9) int exponent) {
    double low = start * Math.pow(10, exponent);
    double high = (start + (double) span) * Math.pow(10, exponent);
    EqualBins bins = EqualBins.round(Scale.NUMBER, low, high);
    double slack = bins.width() * 1e-4;
    assertThat(bins.count()).isBetween(1, 32);
    assertThat(bins.edge(0)).isLessThanOrEqualTo(low + slack);
    assertThat(bins.edge(bins.count())).isGreaterThanOrEqualTo(high - slack);
  }

  @Test
  void eachFaceOfADieHasItsOwnBin() {
    assertThat(EqualBins.round(Scale.WHOLE, 1, 6)).isEqualTo(new EqualBins(1, 1, 6));
  }

  @Test
  void edgesAreRoundInDecimal() {
    assertThat(EqualBins.round(Scale.NUMBER, 0, 2.9).edge(3)).isEqualTo(0.3);
  }
}
