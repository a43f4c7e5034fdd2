package dev.cortado.install.jupyter;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A Python environment of our own: from conda-forge if a conda client is at hand, else by venv.
 *
 * <p>The build runs this file as a script before any module is compiled, to get the Jupyter that
 * the tests use. It must therefore need nothing but the JDK.
 */
public record PrivatePython(Path folder) {
  private static final boolean WINDOWS = File.separatorChar == '\\';

  /** Takes the folder, and then the packages. */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    new PrivatePython(Path.of(arguments[0]))
        .provide(List.of(arguments).subList(1, arguments.length));
  }

  /** The first of these programs that is on the PATH. */
  static Optional<Path> onPath(String... programs) {
    String path = System.getenv().getOrDefault("PATH", System.getenv().getOrDefault("Path", ""));
    List<String> endings = WINDOWS ? List.of(".exe", ".bat", ".cmd") : List.of("");
    return Stream.of(programs)
        .flatMap(program -> endings.stream().map(program::concat))
        .flatMap(name -> Stream.of(path.split(File.pathSeparator)).map(dir -> new File(dir, name)))
        .filter(file -> file.isFile() && file.canExecute())
        .map(File::toPath)
        .findFirst();
  }

  Path program(String name) {
    return folder.resolve(WINDOWS ? "Scripts/" + name + ".exe" : "bin/" + name);
  }

  boolean has(List<String> packages) throws IOException {
    return Files.exists(receipt()) && Files.readAllLines(receipt()).containsAll(packages);
  }

  /** Makes or completes the environment, unless it has these packages already. */
  void provide(List<String> packages) throws IOException, InterruptedException {
    if (has(packages)) {
      return;
    }
    Optional<Path> python = onPath("python3", "python");
    if (usesConda()) {
      String verb = Files.exists(folder.resolve("conda-meta")) ? "install" : "create";
      // With -q, micromamba would keep its errors to itself too.
      List<String> options =
          List.of(verb, "-y", "--override-channels", "-c", "conda-forge", "-p", "" + folder);
      run(conda().orElseThrow(), options, packages);
    } else if (python.isPresent()) {
      run(python.get(), List.of("-m", "venv", folder.toString()), List.of());
      run(program("python"), List.of("-m", "pip", "install", "--quiet"), packages);
    } else {
      throw new IOException(
          "Getting %s needs micromamba, conda or Python 3, and none is on the PATH."
              .formatted(String.join(", ", packages)));
    }
    Files.write(receipt(), packages);
  }

  boolean usesConda() {
    return conda().isPresent() && Files.notExists(folder.resolve("pyvenv.cfg"));
  }

  private static Optional<Path> conda() {
    return onPath("micromamba", "mamba", "conda");
  }

  /** Written last, so that an environment left half-made is completed next time. */
  private Path receipt() {
    return folder.resolve("cortado-packages.txt");
  }

  private static void run(Path program, List<String> options, List<String> packages)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(program.toString()));
    command.addAll(options);
    command.addAll(packages);
    System.out.println(String.join(" ", command));
    if (new ProcessBuilder(command).inheritIO().start().waitFor() != 0) {
      throw new IOException("'" + String.join(" ", command) + "' failed, for the reason above.");
    }
  }
}
