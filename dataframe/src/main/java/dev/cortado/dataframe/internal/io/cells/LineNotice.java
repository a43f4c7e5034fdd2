package dev.cortado.dataframe.internal.io.cells;

/** Something to say about a line, which is counted from the start of its piece. */
public record LineNotice(int line, String text) {
  /** This remark as the reason why a read cannot go on. */
  public Refusal refusal() {
    return new Refusal(this);
  }

  /** Carries a remark to the code that knows the file's name and where the piece starts. */
  public static final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1L;
    private final transient LineNotice remark;

    private Refusal(LineNotice remark) {
      super(remark.text(), null, false, false);
      this.remark = remark;
    }

    public LineNotice remark() {
      return remark;
    }
  }
}
