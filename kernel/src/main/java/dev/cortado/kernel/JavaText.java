package dev.cortado.kernel;

/** Finds the strings, characters and comments in Java source that may be unfinished or wrong. */
public final class JavaText {
  private static final String BLOCK = "\"\"\"";

  private JavaText() {}

  /**
   * The end of the comment or literal that starts at {@code start}, or {@code start} if none does.
   * One that is not closed ends with its line or, if it may span lines, with the code.
   */
  public static int skipLiteralOrComment(String code, int start) {
    if (code.startsWith("//", start)) {
      int end = code.indexOf('\n', start);
      return end < 0 ? code.length() : end;
    }
    if (code.startsWith("/*", start)) {
      int end = code.indexOf("*/", start + 2);
      return end < 0 ? code.length() : end + 2;
    }
    char first = code.charAt(start);
    if (first != '"' && first != '\'') {
      return start;
    }
    String quote = code.startsWith(BLOCK, start) ? BLOCK : String.valueOf(first);
    for (int at = start + quote.length(); at < code.length(); at++) {
      if (code.startsWith(quote, at)) {
        return at + quote.length();
      }
      if (code.charAt(at) == '\n' && !quote.equals(BLOCK)) {
        return at;
      }
      if (code.charAt(at) == '\\') {
        at++;
      }
    }
    return code.length();
  }
}
