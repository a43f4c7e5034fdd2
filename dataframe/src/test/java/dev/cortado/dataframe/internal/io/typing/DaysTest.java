package dev.cortado.dataframe.internal.io.typing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.YearMonth;
import java.util.List;
import org.junit.jupiter.api.Test;

class DaysTest {
  @Test
  void everyMonthEndsWhereTheCalendarSays() {
    for (YearMonth month = YearMonth.of(1, 1);
        month.getYear() < 2500;
        month = month.plusMonths(1)) {
      assertThat((long) iso(month.atEndOfMonth().toString()))
          .isEqualTo(month.atEndOfMonth().toEpochDay());
      assertThat(Days.of(month.getYear(), month.getMonthValue(), month.lengthOfMonth() + 1))
          .isEqualTo(Days.NONE);
    }
  }

  @Test
  void otherTextIsNoDate() {
    assertThat(
            List.of(
                "0000-01-01", "2024-13-01", "2024-01-00", "20x4-01-01", "2024-01-1x", "2024/01-01"))
        .allMatch(text -> iso(text) == Days.NONE);
  }

  private static int iso(String text) {
    return Days.ofIso(text.getBytes(UTF_8), 0);
  }
}
