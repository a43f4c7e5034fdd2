package dev.cortado.install.cli;

import dev.cortado.install.jupyter.JupyterLab;
import dev.cortado.install.setup.ClassArchive;
import dev.cortado.install.setup.Distribution;
import dev.cortado.install.setup.Installation;
import dev.cortado.install.setup.KernelSpec;
import dev.cortado.install.setup.LabExtension;
import dev.cortado.install.setup.Location;
import dev.cortado.install.setup.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "doctor",
    description =
        "Checks the kernelspec, Java, Spark, the archive, the extension and Jupyter, and names each fix.")
final class DoctorCommand extends Subcommand {
  private static final String INSTALL = "Run 'cortado install'.";

  @Mixin LocationOptions where = new LocationOptions();

  private boolean healthy = true;

  @Override
  public Integer call() throws IOException, InterruptedException {
    Location location = where.location();
    Optional<KernelSpec> spec = location.spec();
    if (spec.isEmpty()) {
      String state = Files.exists(location.specFile()) ? "damaged or another kernel's" : "missing";
      problem("Kernelspec", location.specFile() + " is " + state + ".", INSTALL);
    } else {
      checkFiles(location);
      checkExtension(location);
      checkSpark(location, spec.get());
      if (checkJava(spec.get())) {
        checkArchive(location, spec.get());
      }
    }
    checkJupyter(location);
    return healthy ? 0 : 1;
  }

  private void checkFiles(Location location) throws IOException {
    List<Path> missing = new Installation(location, out).missingFiles();
    if (missing.isEmpty()) {
      fine("Kernelspec", location.specFile());
    } else {
      problem(
          "Kernelspec",
          missing.get(0) + " is gone (files missing: " + missing.size() + ").",
          "Install again from the checkout, the archive or the wheel.");
    }
  }

  private void checkExtension(Location location) throws IOException {
    LabExtension extension = new LabExtension(location);
    if (extension.isCurrent()) {
      fine("Extension", extension.folder());
    } else if (Files.exists(new Distribution(location.folder()).extension())) {
      problem("Extension", "It is missing or another version's, so tables may be static.", INSTALL);
    } else {
      problem(
          "Extension",
          "This build has none, so tables are static.",
          "Install Node.js, 20 or later, run 'mvn -Dquick -DskipTests package', and install again.");
    }
  }

  private void checkSpark(Location location, KernelSpec spec) throws IOException {
    Path home = spec.settings().sparkFolder(location.folder());
    if (Settings.holdsSpark(home)) {
      fine("Spark", home);
    } else {
      problem(
          "Spark",
          home + " no longer holds Spark 4.",
          spec.settings().sparkVersion().isPresent()
              ? INSTALL
              : "Run 'cortado install --spark-home DIR', or with 'default' for DIR.");
    }
  }

  private boolean checkJava(KernelSpec spec) {
    // The kernel that pip installs looks for Java as the launcher does, which has checked this one.
    Path java = Path.of(spec.startsJava() ? spec.launch().get(0) : System.getProperty("java.home"));
    if (Files.notExists(java)) {
      problem("Java", "The kernel starts " + java + ", which is gone.", INSTALL);
      return false;
    }
    fine("Java", java);
    return true;
  }

  private void checkArchive(Location location, KernelSpec spec)
      throws IOException, InterruptedException {
    ClassArchive archive = new ClassArchive(location);
    if (archive.isUsedBy(spec)) {
      fine("Archive", archive.file());
    } else if (Files.exists(archive.file())) {
      problem(
          "Archive", "It no longer fits the JDK or the jars, so kernels start slowly.", INSTALL);
    } else {
      problem("Archive", "There is none, so kernels start slowly.", INSTALL);
    }
  }

  private void checkJupyter(Location location) throws IOException, InterruptedException {
    Optional<JupyterLab> lab = JupyterLab.find();
    if (lab.isEmpty()) {
      problem("Jupyter", "There is no jupyter-lab on the PATH.", "Run 'cortado lab' to get one.");
      return;
    }
    Path program = lab.get().program();
    Optional<Path> seen;
    try {
      seen = lab.get().kernelFolder(location.name());
    } catch (IOException broken) {
      problem("Jupyter", program + " is broken: " + broken.getMessage(), "Install Jupyter again.");
      return;
    }
    if (Files.notExists(location.folder())
        || (seen.isPresent() && Files.isSameFile(seen.get(), location.folder()))) {
      fine("Jupyter", program);
    } else {
      problem(
          "Jupyter",
          program + seen.map(other -> " finds " + other + " first.").orElse(" cannot see it."),
          "Set JUPYTER_PATH to " + location.jupyterData() + ", or start it with 'cortado lab'.");
    }
  }

  private void fine(String subject, Path detail) {
    out.printf("ok       %-10s  %s%n", subject, detail);
  }

  private void problem(String subject, String what, String fix) {
    healthy = false;
    out.printf("PROBLEM  %-10s  %s%n%21s%s%n", subject, what, "", fix);
  }
}
