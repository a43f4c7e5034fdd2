package dev.cortado.install.cli;

import dev.cortado.install.KernelMain;
import dev.cortado.install.setup.Distribution;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/**
 * Starts the kernel for pip's kernelspec, which cannot know where Java is or what flags it takes.
 */
@Command(name = "kernel", hidden = true)
final class KernelCommand extends Subcommand {
  @Parameters(arity = "1..*")
  List<String> arguments = new ArrayList<>();

  @Override
  public Integer call() throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(Distribution.running().javaCommand());
    command.add(KernelMain.class.getName());
    command.addAll(arguments);
    return runInForeground(new ProcessBuilder(command));
  }
}
