package dev.cortado.kernel.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.util.Optional;

/**
 * Standard input: each read past the last line typed prompts for another. Any thread may read.
 *
 * <p>An interrupt is an IOException, which ends a Scanner for good. Any other exception would leave
 * its buffer half filled, and its next read would give old input again.
 */
final class StandardInput extends InputStream {
  /** What consoles send for Ctrl-D. */
  private static final String END_OF_INPUT = "\u0004";

  interface Prompt {
    Optional<String> ask() throws InterruptedException;
  }

  private final Prompt prompt;
  private volatile ByteArrayInputStream unread = new ByteArrayInputStream(new byte[0]);

  StandardInput(Prompt prompt) {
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
  public int read() throws InterruptedIOException {
    return line().read();
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws InterruptedIOException {
    return length == 0 ? 0 : line().read(buffer, offset, length);
  }

  private ByteArrayInputStream line() throws InterruptedIOException {
    if (unread.available() == 0) {
      String typed = ask();
      if (!typed.equals(END_OF_INPUT)) {
        unread = new ByteArrayInputStream((typed + "\n").getBytes(UTF_8));
      }
    }
    return unread;
  }

  private String ask() throws InterruptedIOException {
    try {
      Optional<String> typed = prompt.ask();
      if (typed.isEmpty()) {
        System.err.println(
            "System.in is empty: this frontend takes no keyboard input. Run the cell in JupyterLab, or put the value in a variable.");
      }
      return typed.orElse(END_OF_INPUT);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Interrupted while waiting for input.");
    }
  }
}
