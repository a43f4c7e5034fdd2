package dev.cortado.kernel;

/** Keeps the logins that addresses may hold out of a notebook's outputs. */
public final class Passwords {
  private Passwords() {}

  /** The text without the user, the password and any secret parameter of each address in it. */
  public static String hide(String text) {
    return text.replaceAll("//[^/\\s]*@", "//")
        .replaceAll("(?i)([?&;](?:password|pwd|secret|token|sig)=)[^&;\\s]+", "$1(hidden)");
  }
}
