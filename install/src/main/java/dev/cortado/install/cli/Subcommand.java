package dev.cortado.install.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.util.concurrent.Callable;

/** What the subcommands share. {@code call} returns the exit status. */
abstract class Subcommand implements Callable<Integer> {
  final PrintWriter out = new PrintWriter(System.out, true, Charset.defaultCharset());

  /** Runs a program on this terminal. If this process is told to end, so is the program. */
  static int runInForeground(ProcessBuilder program) throws IOException, InterruptedException {
    Process process = program.inheritIO().start();
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  process.destroy();
                  process.onExit().join();
                }));
    return process.waitFor();
  }
}
