package dev.cortado.install;

import dev.cortado.dataframe.internal.base.FrameException;
import dev.cortado.install.job.Job;
import dev.cortado.install.job.NotebookFile;
import dev.cortado.install.job.Parameters;
import dev.cortado.install.job.Report;
import dev.cortado.kernel.UserError;
import dev.cortado.kernel.cell.Notebook;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;

/**
 * What {@code cortado run} starts: it takes the input, the output, whether a page shows the code,
 * and then names and values.
 */
public final class JobMain {
  private JobMain() {}

  public static void main(String[] arguments) {
    // The notebook takes over the standard streams, so the terminal's are set aside first.
    PrintStream out = System.out;
    PrintStream err = System.err;
    int status = 1;
    try {
      Parameters parameters = Parameters.of(List.of(arguments).subList(3, arguments.length));
      NotebookFile file = NotebookFile.read(Path.of(arguments[0]));
      String name = Path.of(arguments[0]).getFileName().toString().replaceFirst("\\.ipynb$", "");
      Report report = new Report(name, Boolean.parseBoolean(arguments[2]));
      try (Notebook notebook = Wiring.start()) {
        status =
            new Job(notebook, file, report, out, err).run(parameters, Path.of(arguments[1]))
                ? 0
                : 1;
      }
    } catch (UserError | FrameException | IOException e) {
      err.println("cortado: " + e.getMessage());
    } catch (RuntimeException e) {
      e.printStackTrace(err);
    }
    Wiring.exit(status);
  }
}
