package dev.cortado.dataframe.internal.render.table;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Lays a preview out in columns of a fixed-width font. */
final class TextTable {
  private static final Set<Character.UnicodeScript> DOUBLE_WIDTH =
      EnumSet.of(
          Character.UnicodeScript.HAN,
          Character.UnicodeScript.HIRAGANA,
          Character.UnicodeScript.KATAKANA,
          Character.UnicodeScript.HANGUL);
  private static final int FIRST_MARK = 0x300;
  private static final int FIRST_EMOJI = 0x1F300;

  private TextTable() {}

  static String write(Preview preview) {
    List<StringBuilder> lines = new ArrayList<>();
    for (Preview.Column column : preview.columns()) {
      List<String> texts = new ArrayList<>(List.of(column.name().text()));
      if (preview.hasTypes()) {
        texts.add(column.type().text());
      }
      int rule = texts.size();
      column.cells().forEach(cell -> texts.add(cell.text()));
      int width = texts.stream().mapToInt(TextTable::width).max().orElse(0);
      texts.add(rule, "-".repeat(width));
      for (int i = 0; i < texts.size(); i++) {
        if (i == lines.size()) {
          lines.add(new StringBuilder());
        }
        String text = texts.get(i);
        String padding = " ".repeat(width - width(text));
        lines.get(i).append(column.numeric() ? padding + text : text + padding).append("  ");
      }
    }
    return Stream.concat(lines.stream().map(StringBuilder::toString), Stream.of(preview.notice()))
        .map(String::stripTrailing)
        .collect(Collectors.joining("\n"))
        .stripTrailing();
  }

  private static int width(String text) {
    return text.codePoints().map(TextTable::width).sum();
  }

  private static int width(int character) {
    if (character < FIRST_MARK) {
      return 1;
    }
    if (Character.getType(character) == Character.NON_SPACING_MARK) {
      return 0;
    }
    return character >= FIRST_EMOJI || DOUBLE_WIDTH.contains(Character.UnicodeScript.of(character))
        ? 2
        : 1;
  }
}
