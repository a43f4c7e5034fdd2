package dev.cortado.dataframe.internal.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cortado.dataframe.internal.io.values.TextBuffer;
import dev.cortado.dataframe.internal.io.values.WrittenText;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Random;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.Test;

class WrittenTextTest {
  private final Random random = new Random(1);

  @Test
  void aDoubleHasOneSpellingThatReadsBackTheSame() {
    WrittenText text = new WrittenText(ZoneOffset.UTC);
    for (int i = 0; i < 50_000; i++) {
      double round = (random.nextLong() >> random.nextInt(64)) / Math.pow(10, random.nextInt(6));
      double value = i % 4 == 0 ? Math.nextUp(round) : round;
      TextBuffer out = new TextBuffer();
      WrittenText.append(value, out);
      assertThat(out).hasToString(text.of(value, DataTypes.DoubleType));
      assertThat(Double.valueOf(out.toString())).isEqualTo(Double.valueOf(value));
    }
  }

  @Test
  void aTimeIsSpeltAsByTheJdkButAlwaysWithSeconds() {
    for (int i = 0; i < 20_000; i++) {
      int unit = (int) Math.pow(10, random.nextInt(10));
      LocalDateTime time =
          LocalDateTime.ofEpochSecond(
              random.nextLong() % 400_000_000_000L,
              random.nextInt(1_000_000_000) / unit * unit,
              ZoneOffset.UTC);
      String seconds = time.getSecond() == 0 && time.getNano() == 0 ? ":00" : "";
      assertThat(WrittenText.append(time, new TextBuffer()))
          .hasToString(time.toString().replace('T', ' ') + seconds);
    }
  }
}
