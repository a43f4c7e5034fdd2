package dev.cortado.kernel.display;

import org.dflib.jjava.jupyter.kernel.display.DisplayData;

/** The little that writing HTML for a notebook takes. */
public final class Html {
  /** Classes that keep MathJax from taking the text between two dollar signs for a formula. */
  public static final String NO_MATH = "tex2jax_ignore mathjax_ignore";

  private Html() {}

  /** Text that stays text, in an element or in a quoted attribute. */
  public static String escape(String text) {
    return text.replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;");
  }

  /** HTML with its plain-text twin. */
  public static DisplayData bundle(String html, String plain) {
    DisplayData bundle = new DisplayData(plain);
    bundle.putHTML(html);
    return bundle;
  }
}
