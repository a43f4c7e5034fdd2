package dev.cortado.install.cli;

import dev.cortado.install.ExportMain;
import dev.cortado.install.setup.Distribution;
import dev.cortado.kernel.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "export",
    description = "Makes a notebook a job for spark-submit. None of its code is run.")
final class ExportCommand extends Subcommand {
  @Parameters(paramLabel = "IN.ipynb", description = "The notebook to export.")
  Path input = Path.of("");

  @Option(
      names = {"-o", "--output"},
      required = true,
      paramLabel = "OUT",
      description = "A name that ends in .jar, or a new folder for a Maven project.")
  Path output = Path.of("");

  @Override
  public Integer call() throws IOException, InterruptedException {
    Path source = input.toAbsolutePath();
    if (!Files.isRegularFile(source)) {
      throw new UserError("There is no notebook at " + source + ".");
    }
    List<String> command = new ArrayList<>(Distribution.running().javaCommand());
    command.addAll(List.of(ExportMain.class.getName(), "" + source, "" + output.toAbsolutePath()));
    return runInForeground(
        new ProcessBuilder(command).directory(source.resolveSibling("").toFile()));
  }
}
