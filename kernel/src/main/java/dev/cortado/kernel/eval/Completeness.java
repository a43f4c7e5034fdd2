package dev.cortado.kernel.eval;

/** Whether a console should run what has been typed. In lower case, these are Jupyter's words. */
public enum Completeness {
  COMPLETE,
  INCOMPLETE,
  INVALID
}
