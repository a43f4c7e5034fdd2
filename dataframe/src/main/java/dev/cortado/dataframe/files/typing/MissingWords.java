package dev.cortado.dataframe.files.typing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cortado.dataframe.files.cells.Cells;
import dev.cortado.dataframe.files.cells.Mark;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Tells which cells stand for a missing value. */
final class MissingWords {
  /** What a cell is. */
  enum Presence {
    PRESENT,
    MISSING,
    /** Missing among numbers or dates, and itself in a column of text: None, or "NA" in quotes. */
    TEXT_ONLY,
    /** NA, which is missing except among two-letter codes, where it is Namibia. */
    CODE_ONLY
  }

  private static final List<String> USUAL_WORDS =
      List.of(
          "NA", "None", "N/A", "n/a", "#N/A", "#NA", "<NA>", "null", "NULL", "NaN", "nan", "-nan",
          "-NaN");

  static final MissingWords USUAL = new MissingWords(List.of(), true);

  private final byte[][] words;
  private final int given;
  private final boolean[] firstBytes = new boolean[256];

  MissingWords(List<String> givenWords, boolean usual) {
    words =
        Stream.concat(givenWords.stream(), usual ? USUAL_WORDS.stream() : Stream.empty())
            .map(word -> word.getBytes(UTF_8))
            .toArray(byte[][]::new);
    given = givenWords.size();
    for (byte[] word : words) {
      if (word.length > 0) {
        firstBytes[word[0] & 0xFF] = true;
      }
    }
  }

  Presence of(Cells cells, int cell) {
    if (cell < 0) {
      return Presence.MISSING;
    }
    return cells.isEmpty(cell) || firstBytes[cells.text()[cells.start(cell)] & 0xFF]
        ? lookUp(cells, cell)
        : Presence.PRESENT;
  }

  private Presence lookUp(Cells cells, int cell) {
    int start = cells.start(cell);
    int length = cells.end(cell) - start;
    boolean literal = cells.mark(cell) == Mark.LITERAL;
    if (length == 0 && !literal) {
      return Presence.MISSING;
    }
    for (int i = 0; i < words.length; i++) {
      if (words[i].length == length
          && Arrays.equals(words[i], 0, length, cells.text(), start, start + length)) {
        if (i < given || (cells.mark(cell) == Mark.NATIVE)) {
          return Presence.MISSING;
        }
        // The usual words start with NA and None.
        return literal || i == given + 1
            ? Presence.TEXT_ONLY
            : i == given ? Presence.CODE_ONLY : Presence.MISSING;
      }
    }
    return length == 0 ? Presence.TEXT_ONLY : Presence.PRESENT;
  }
}
