package dev.cortado.kernel.syntax;

/** Java code from a cell, which starts on line {@code firstLine} of it. */
public record CellSource(Tokens tokens, int number, int firstLine) {
  public CellSource(String code, int number, int firstLine) {
    this(new Tokens(code), number, firstLine);
  }

  public SourcePosition place(int offset) {
    String code = tokens.code();
    int start = code.lastIndexOf('\n', offset - 1) + 1;
    int end = code.indexOf('\n', offset);
    String text = code.substring(start, end < 0 ? code.length() : end).stripTrailing();
    return new SourcePosition(number, firstLine + tokens.linesBefore(offset), offset - start, text);
  }
}
