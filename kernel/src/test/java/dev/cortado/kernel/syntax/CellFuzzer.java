package dev.cortado.kernel.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cortado.kernel.UserError;

/** A target for Jazzer: any text can be cut into magics and snippets, or is a user's error. */
public final class CellFuzzer {
  private CellFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) {
    String code = new String(input, UTF_8);
    CellSource cell = new CellSource(code, 1, 1);
    cell.tokens().flaw().ifPresent(flaw -> cell.place(flaw.offset()));
    Splitter splitter = new Splitter(cell);
    splitter.wantsMore();
    for (Snippet snippet : splitter.snippets()) {
      snippet.place();
      snippet.mentions();
      snippet.outline();
      if (snippet.kind() == Snippet.Kind.METHOD) {
        snippet.parameterTypes();
      }
    }
    try {
      CellScanner.scan(code, 1, name -> name.equals("x"));
    } catch (UserError expected) {
      // A cell magic that is not on the first line.
    }
  }
}
