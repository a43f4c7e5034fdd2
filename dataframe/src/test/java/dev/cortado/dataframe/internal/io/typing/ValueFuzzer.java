package dev.cortado.dataframe.internal.io.typing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cortado.dataframe.internal.store.Cell;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.apache.spark.sql.types.DataTypes;

/** A target for Jazzer: no text makes a parser throw, or disagree with the JDK's. */
public final class ValueFuzzer {
  private static final ValueParser NUMBERS = new NumberParser('.', "", null);
  private static final ValueParser DATES = new DateParser(true, null);
  private static final List<ValueParser> OTHERS =
      List.of(
          new NumberParser(',', null, null),
          new NumberParser('.', null, DataTypes.LongType),
          new NumberParser('.', null, DataTypes.DoubleType),
          new NumberParser(',', null, DataTypes.createDecimalType(9, 2)),
          new DateParser(false, DataTypes.DateType),
          new BooleanParser(true),
          PatternParser.of("d/M/y H:m"));

  private ValueFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) {
    if (input.length == 0) {
      return;
    }
    long cell = Cell.of(0, input.length, Cell.BARE);
    long[] value = new long[1];
    OTHERS.forEach(parser -> parser.read(input, cell, value, 0));
    String text = new String(input, UTF_8).replace('\u2212', '-');
    int traits = NUMBERS.read(input, cell, value, 0);
    if (!Traits.has(traits, Traits.FAILED | Traits.FRACTION)) {
      assertThat(value[0]).isEqualTo(new BigDecimal(text).longValueExact());
    } else if (!Traits.has(traits, Traits.FAILED) && !text.matches("(?i).?inf.*")) {
      assertThat(Double.longBitsToDouble(value[0])).isEqualTo(Double.parseDouble(text));
    }
    if (!Traits.has(DATES.read(input, cell, value, 0), Traits.FAILED)
        && text.matches(
            "\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d(:\\d\\d(\\.\\d+)?)?(Z|[-+]\\d\\d:\\d\\d)")) {
      assertThat(Instant.EPOCH.plus(value[0], ChronoUnit.MICROS))
          .isEqualTo(OffsetDateTime.parse(text).toInstant());
    }
  }
}
