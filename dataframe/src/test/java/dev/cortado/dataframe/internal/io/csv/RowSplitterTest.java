package dev.cortado.dataframe.internal.io.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cortado.dataframe.internal.io.cells.Cells;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Wherever a file is cut, and however it is quoted, its rows and their lines are the same. */
class RowSplitterTest {
  private static final List<String> FRAGMENTS =
      List.of("a", "é", " ", "\"", ",", ";", ":", "\n", "\r", "\r\n", "\\", "\n//");
  private static final List<String> LINE_ENDS = List.of("\n", "\r\n", "\r");

  @Test
  void everyCutGivesTheRowsThatWereWritten() throws IOException {
    for (int seed = 0; seed < 300; seed++) {
      Random random = new Random(seed * 7919L);
      Dialect dialect =
          new Dialect(
              List.of(",", ";", "\t", "::").get(seed % 4),
              new CsvFile.Syntax(null, UTF_8, true, seed % 5 == 0, seed % 3 == 0 ? "//" : ""),
              false);
      StringBuilder text = new StringBuilder();
      List<String> expected = new ArrayList<>();
      for (int row = 0; row < 6; row++) {
        if (dialect.hasComments() && random.nextBoolean()) {
          expected.add((1 + text.toString().lines().count()) + " []");
          text.append("//")
              .append(dialect.name)
              .append("\"open")
              .append(LINE_ENDS.get(random.nextInt(3)));
        }
        List<String> values = new ArrayList<>();
        long line = 1 + text.toString().lines().count();
        for (int column = 0; column < 3; column++) {
          String value =
              IntStream.range(0, random.nextInt(4))
                  .mapToObj(i -> FRAGMENTS.get(random.nextInt(FRAGMENTS.size())))
                  .collect(Collectors.joining());
          values.add(value);
          text.append(column == 0 ? "" : dialect.name).append(spell(value, dialect, random));
        }
        text.append(row == 5 && random.nextBoolean() ? "" : LINE_ENDS.get(random.nextInt(3)));
        expected.add(line + " " + values);
      }
      byte[] bytes = text.toString().getBytes(UTF_8);
      for (int size = 1; size <= bytes.length; size++) {
        assertThat(read(bytes, dialect, size))
            .as("seed %d, pieces of %d", seed, size)
            .isEqualTo(expected);
      }
    }
  }

  private static String spell(String value, Dialect dialect, Random random) {
    String padding = random.nextInt(8) == 0 ? " " : "";
    if (value.matches("([aé\\\\][aé\"\\\\]*)?") && random.nextBoolean()) {
      return padding + value + padding;
    }
    String escaped =
        dialect.backslashEscapes
            ? value.replace("\\", "\\\\").replace("\"", "\\\"")
            : value.replace("\"", "\"\"");
    return padding + '"' + escaped + '"' + padding;
  }

  private static List<String> read(byte[] bytes, Dialect dialect, int size) throws IOException {
    RowSplitter splitter = new RowSplitter(new ByteArrayInputStream(bytes), 1);
    List<String> rows = new ArrayList<>();
    int linesBefore = 0;
    while (!splitter.isAtEnd()) {
      Cells cells = Tokenizer.split(splitter.next(dialect, size), dialect, splitter.isStandard());
      assertThat(cells.defect()).isNull();
      for (int row = 0; row < cells.rows(); row++) {
        int current = row;
        rows.add(
            (linesBefore + cells.line(row))
                + " "
                + IntStream.range(0, cells.width(row))
                    .mapToObj(column -> cells.string(current, column))
                    .toList());
      }
      linesBefore += cells.lineCount();
    }
    return rows;
  }
}
