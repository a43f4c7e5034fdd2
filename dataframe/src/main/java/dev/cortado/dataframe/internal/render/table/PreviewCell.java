package dev.cortado.dataframe.internal.render.table;

/**
 * One value as it is shown.
 *
 * @param full more of the value where {@code text} is rounded or cut; otherwise the same
 * @param missing whether it is null or NaN, and not text that reads so
 */
public record PreviewCell(String text, String full, boolean missing) {
  static PreviewCell of(String text) {
    return new PreviewCell(text, text, false);
  }

  static PreviewCell missing(String text) {
    return new PreviewCell(text, text, true);
  }
}
