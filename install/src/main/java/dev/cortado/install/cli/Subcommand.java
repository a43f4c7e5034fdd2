package dev.cortado.install.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.util.concurrent.Callable;

/** What the subcommands share. {@code call} returns the exit status. */
abstract class Subcommand implements Callable<Integer> {
  final PrintWriter out = new PrintWriter(System.out, true, Charset.defaultCharset());

  /** Runs a program on this terminal. */
  static int runInForeground(ProcessBuilder program) throws IOException, InterruptedException {
    return await(program.inheritIO().start());
  }

  /** If this process is told to end, so is the program, whose input stays open meanwhile. */
  static int await(Process process) throws InterruptedException {
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  process.toHandle().destroy();
                  process.onExit().join();
                }));
    return process.waitFor();
  }
}
