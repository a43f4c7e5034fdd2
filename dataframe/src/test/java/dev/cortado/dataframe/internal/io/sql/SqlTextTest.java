package dev.cortado.dataframe.internal.io.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.StringLength;

class SqlTextTest {
  @Property(tries = 300, seed = "1")
  void quotedTextAndCommentsHideNoStatementAndStartNone(
      @ForAll
          @Chars({'\'', '"', '\\', ';', '$', '-', '/', '*', '\n', 'e', ' '})
          @StringLength(max = 12)
          String noise) {
    String text = noise + "; commit " + noise;
    for (String hidden :
        List.of(
            "'" + text.replace("'", "''") + "'",
            "E'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'",
            '"' + text.replace("\"", "\"\"") + '"',
            "$x$" + text + "$x$",
            "-- " + text.replace("\n", "") + "\n",
            "/* /* */ " + text.replace("*", "") + " */")) {
      assertThat(SqlScript.firstWords("Select a$b$, " + hidden + "; /**/ END"))
          .containsExactly("select", "end");
    }
    assertThat(SqlScript.firstWords("select " + noise)).startsWith("select");
  }

  @Property(tries = 300, seed = "1")
  void aDurationIsReadAsItWasWritten(
      @ForAll @LongRange(min = -1L << 60, max = 1L << 60) long micros) {
    Duration length = Duration.of(micros, ChronoUnit.MICROS);
    assertThat(Intervals.parse((String) SqlValues.duration(length, SqlDialect.POSTGRESQL)))
        .isEqualTo(length);
  }
}
