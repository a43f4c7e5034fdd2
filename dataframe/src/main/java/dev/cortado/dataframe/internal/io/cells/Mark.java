package dev.cortado.dataframe.internal.io.cells;

/** How a cell was written, which says how freely its text may be judged. */
public final class Mark {
  /** Plain text, judged by its spelling. */
  public static final byte BARE = 0;

  /** In quotes by need or by habit; judged as if bare. */
  public static final byte QUOTED = 1;

  /** Marked as text on purpose: a JSON string, or a value in needless quotes. */
  public static final byte LITERAL = 2;

  /** A number, date or boolean of the format's own, spelt the one way that machines do. */
  public static final byte NATIVE = 3;

  private Mark() {}
}
