package dev.cortado.install.cli;

import dev.cortado.install.JobMain;
import dev.cortado.install.job.Report;
import dev.cortado.install.setup.Distribution;
import dev.cortado.kernel.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "run",
    description =
        "Runs a notebook in its own folder, with no Python. Exits with 1 if a cell fails.")
final class RunCommand extends Subcommand {
  @Parameters(paramLabel = "IN.ipynb", description = "The notebook to run.")
  Path input = Path.of("");

  @Option(
      names = {"-o", "--output"},
      paramLabel = "OUT",
      description =
          "Where to save it with its outputs; as a page, if the name ends in .html. Without this it is saved in place.")
  @Nullable Path output;

  @Option(names = "--no-input", description = "Leaves the code out of a page.")
  boolean noInput;

  @Option(
      names = {"-p", "--parameter"},
      arity = "2",
      paramLabel = "NAME VALUE",
      hideParamSyntax = true,
      description = "Sets a variable of the cell tagged 'parameters'. May be repeated.")
  List<String> parameters = new ArrayList<>();

  @Override
  public Integer call() throws IOException, InterruptedException {
    Path source = input.toAbsolutePath();
    if (!Files.isRegularFile(source)) {
      throw new UserError("There is no notebook at " + source + ".");
    }
    // Checked now, and not after the hours that a job may take.
    Path target = Objects.requireNonNullElse(output, input).toAbsolutePath();
    Path folder = target.resolveSibling("");
    if (Files.isDirectory(target)
        || !Files.isDirectory(folder)
        || !Files.isWritable(folder)
        || (Files.exists(target) && !Files.isWritable(target))) {
      throw new UserError(
          "Cannot save to " + target + ". With -o, name a file in a folder that you may write to.");
    }
    if (noInput && !Report.isPage(target)) {
      throw new UserError("--no-input is for a page. Add -o report.html.");
    }
    List<String> command = new ArrayList<>(Distribution.running().javaCommand());
    command.addAll(List.of(JobMain.class.getName(), source.toString(), target.toString()));
    command.add(Boolean.toString(!noInput));
    command.addAll(parameters);
    return runInForeground(
        new ProcessBuilder(command).directory(source.resolveSibling("").toFile()));
  }
}
