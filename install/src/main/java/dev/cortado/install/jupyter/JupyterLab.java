package dev.cortado.install.jupyter;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.cortado.install.setup.Location;
import dev.cortado.kernel.Platform;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A JupyterLab on this machine, known by its {@code jupyter-lab} program. */
public record JupyterLab(Path program) {
  private static final List<String> PACKAGES = List.of("jupyterlab");

  /** The user's own, or else the private one if it was made earlier. */
  public static Optional<JupyterLab> find() throws IOException {
    Optional<Path> program = PrivatePython.onPath("jupyter-lab");
    if (program.isEmpty() && privatePython().has(PACKAGES)) {
      program = Optional.of(privatePython().program("jupyter-lab"));
    }
    return program.map(JupyterLab::new);
  }

  public static JupyterLab findOrMake(PrintWriter out) throws IOException, InterruptedException {
    Optional<JupyterLab> found = find();
    if (found.isPresent()) {
      return found.get();
    }
    PrivatePython python = privatePython();
    out.println("There is no JupyterLab on the PATH, so a private one goes in " + python.folder());
    python.provide(PACKAGES);
    return new JupyterLab(python.program("jupyter-lab"));
  }

  /** The server for a folder, which opens on one notebook and sees the kernel wherever that is. */
  public ProcessBuilder server(
      Location kernel, Path folder, String notebook, List<String> options) {
    List<String> command = new ArrayList<>();
    command.add(program.toString());
    command.add("--ServerApp.root_dir=" + folder);
    command.add("--LabApp.default_url=/lab/tree/" + notebook);
    command.addAll(options);
    ProcessBuilder builder = new ProcessBuilder(command);
    builder
        .environment()
        .merge(
            "JUPYTER_PATH",
            kernel.jupyterData().toString(),
            (theirs, ours) -> ours + File.pathSeparator + theirs);
    return builder;
  }

  /** The folder in which this Jupyter, started by the user, finds the kernel of that name. */
  public Optional<Path> kernelFolder(String name) throws IOException, InterruptedException {
    String lister = program.getFileName().toString().replace("-lab", "-kernelspec");
    Process process =
        new ProcessBuilder(program.resolveSibling(lister).toString(), "list", "--json")
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    byte[] answer = process.getInputStream().readAllBytes();
    if (process.waitFor() != 0) {
      throw new IOException("'" + lister + " list' fails");
    }
    return Optional.ofNullable(
            new ObjectMapper()
                .readTree(answer)
                .path("kernelspecs")
                .path(name)
                .path("resource_dir")
                .textValue())
        .map(Path::of);
  }

  private static PrivatePython privatePython() {
    return new PrivatePython(Platform.cache().resolve("jupyter"));
  }
}
