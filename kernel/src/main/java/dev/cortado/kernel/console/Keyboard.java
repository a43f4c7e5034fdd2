package dev.cortado.kernel.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cortado.kernel.UserError;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.Optional;

/**
 * Standard input: each read past the last line typed prompts for another. Any thread may read.
 *
 * <p>Failures are unchecked, because a Scanner takes an IOException for the end of all input and
 * would be of no use in later cells.
 */
final class Keyboard extends InputStream {
  /** What consoles send for Ctrl-D. */
  private static final String END_OF_INPUT = "\u0004";

  interface Prompt {
    Optional<String> ask() throws InterruptedException;
  }

  private final Prompt prompt;
  private volatile ByteArrayInputStream unread = new ByteArrayInputStream(new byte[0]);

  Keyboard(Prompt prompt) {
    this.prompt = prompt;
  }

  void discardUnread() {
    unread = new ByteArrayInputStream(new byte[0]);
  }

  @Override
  public int available() {
    return unread.available();
  }

  @Override
  public int read() {
    return line().read();
  }

  @Override
  public int read(byte[] buffer, int offset, int length) {
    return length == 0 ? 0 : line().read(buffer, offset, length);
  }

  private ByteArrayInputStream line() {
    if (unread.available() == 0) {
      String typed = ask();
      if (!typed.equals(END_OF_INPUT)) {
        unread = new ByteArrayInputStream((typed + "\n").getBytes(UTF_8));
      }
    }
    return unread;
  }

  private String ask() {
    try {
      return prompt
          .ask()
          .orElseThrow(
              () ->
                  new UserError(
                      "This cell reads System.in, but the frontend takes no keyboard input. Run it"
                          + " in JupyterLab, or put the value in a variable."));
    } catch (InterruptedException e) {
      throw new UserError("Interrupted while waiting for input.", e);
    }
  }
}
