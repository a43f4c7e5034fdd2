package dev.cortado.magics.ipython;

import dev.cortado.kernel.Platform;
import dev.cortado.kernel.Threads;
import dev.cortado.kernel.UserError;
import dev.cortado.kernel.cell.MagicCall;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs what the user typed in the system's shell, with its output arriving as it is written. */
final class Shell {
  /** A program left in the background keeps the pipes open; its output then arrives later. */
  private static final long LAST_OUTPUT_MILLIS = 500;

  private Shell() {}

  static @Nullable Object line(MagicCall call) throws IOException, InterruptedException {
    int status = run("sh", call.line());
    if (status != 0) {
      System.err.println("The command ended with status " + status + ".");
    }
    return null;
  }

  static @Nullable Object cell(MagicCall call) throws IOException, InterruptedException {
    int status = run(call.magic().name().substring(2), call.line() + "\n" + call.body());
    if (status != 0) {
      throw new UserError("The script ended with status " + status + ".");
    }
    return null;
  }

  private static int run(String shell, String script) throws IOException, InterruptedException {
    boolean windows = Platform.WINDOWS && shell.equals("sh");
    Process process =
        new ProcessBuilder(
                windows
                    ? List.of("cmd", "/c", String.join(" & ", script.strip().lines().toList()))
                    : List.of(shell, "-c", script))
            .start();
    process.getOutputStream().close();
    Thread out = copy(process.getInputStream(), System.out);
    Thread err = copy(process.getErrorStream(), System.err);
    try {
      int status = process.waitFor();
      out.join(LAST_OUTPUT_MILLIS);
      err.join(LAST_OUTPUT_MILLIS);
      return status;
    } catch (InterruptedException e) {
      List<ProcessHandle> children = process.descendants().toList();
      process.destroyForcibly();
      children.forEach(ProcessHandle::destroyForcibly);
      throw e;
    }
  }

  private static Thread copy(InputStream from, PrintStream to) {
    return Threads.start(
        "cortado-shell-output",
        () -> {
          try (from) {
            from.transferTo(to);
          } catch (IOException e) {
            // The pipe closes when an interrupt ends the process.
          }
        });
  }
}
