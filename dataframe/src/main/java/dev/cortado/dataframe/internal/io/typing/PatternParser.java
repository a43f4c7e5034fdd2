package dev.cortado.dataframe.internal.io.typing;

import static java.util.Objects.requireNonNull;

import dev.cortado.dataframe.internal.base.FrameException;
import dev.cortado.dataframe.internal.base.IoFailures;
import dev.cortado.dataframe.internal.base.TimeFormat;
import dev.cortado.dataframe.internal.io.files.Notices;
import dev.cortado.dataframe.internal.store.Cell;
import java.time.Instant;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/** Reads dates and times by a pattern that the user gave. */
record PatternParser(TimeFormat format) implements ValueParser {
  static PatternParser of(String pattern) {
    try {
      return new PatternParser(new TimeFormat(pattern, true).checked());
    } catch (FrameException e) {
      throw new FrameException(
          "dateFormat cannot use %s: %s. Write a pattern such as \"dd/MM/yyyy HH:mm\"."
              .formatted(Notices.literal(pattern), IoFailures.reason(requireNonNull(e.getCause()))),
          e);
    }
  }

  @Override
  public int read(byte[] text, long cell, long[] values, int at) {
    TemporalAccessor parsed = format.read(Cell.string(text, cell));
    if (parsed == null || !parsed.isSupported(ChronoField.YEAR)) {
      // A workbook's real dates need no pattern.
      return Cell.mark(cell) == Cell.NATIVE
          ? new DateParser(true, null).read(text, cell, values, at)
          : Traits.FAILED;
    }
    boolean timed = parsed.query(TemporalQueries.localTime()) != null;
    if (!timed
        && (parsed.isSupported(ChronoField.HOUR_OF_AMPM)
            || parsed.isSupported(ChronoField.MINUTE_OF_HOUR))) {
      return Traits.FAILED;
    }
    var time = TimeFormat.complete(parsed);
    Instant instant = time.toInstant();
    values[at] = instant.getEpochSecond() * 1_000_000 + instant.getNano() / 1000;
    int traits =
        parsed.query(TemporalQueries.zone()) != null
            ? Traits.ofOffset(time.getOffset().getTotalSeconds())
            : timed ? Traits.TIME | Traits.UNZONED : Traits.UNZONED;
    return instant.getNano() % 1000 == 0 ? traits : Traits.FAILED;
  }

  @Override
  public @Nullable DataType type(int traits) {
    return DateParser.typeOf(traits);
  }

  @Override
  public String noun() {
    return "a date like " + Notices.literal(format.toString());
  }
}
