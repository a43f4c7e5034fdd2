package dev.cortado.dataframe.internal.io.excel;

import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The _x000D_ notation by which a workbook holds what XML cannot. */
final class Escapes {
  private static final Pattern ESCAPED = Pattern.compile("_x(\\p{XDigit}{4})_");
  private static final Pattern UNFIT =
      Pattern.compile("[\\x00-\\x08\\x0B-\\x1F\\uFFFE\\uFFFF]|_(?=x\\p{XDigit}{4})");

  private Escapes() {}

  static String apply(String text) {
    // Far cheaper than the pattern, and true of nearly all text.
    if (text.chars().allMatch(c -> c >= ' ' && c < 0xFFFE) && !text.contains("_x")) {
      return text;
    }
    return UNFIT
        .matcher(text)
        .replaceAll(
            found ->
                "_x" + HexFormat.of().withUpperCase().toHexDigits(found.group().charAt(0)) + "_");
  }

  static String undo(String text) {
    return text.contains("_x")
        ? ESCAPED
            .matcher(text)
            .replaceAll(
                found ->
                    Matcher.quoteReplacement(
                        Character.toString(Integer.parseInt(found.group(1), 16))))
        : text;
  }
}
