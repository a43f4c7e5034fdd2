package dev.cortado.install.setup;

import dev.cortado.kernel.Platform;
import dev.cortado.kernel.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Where a kernel is installed: a Jupyter data folder, and the kernel's name in it. */
public record Location(Path jupyterData, String name) {
  public Location {
    if (!name.matches("[a-z0-9][a-z0-9._-]*")) {
      throw new UserError(
          "'" + name + "' cannot name a kernel: use lower-case letters, digits, '-', '.' and '_'.");
    }
    jupyterData = jupyterData.toAbsolutePath().normalize();
  }

  public static Location user(String name) {
    return new Location(Platform.jupyterData(), name);
  }

  public static Location under(Path prefix, String name) {
    return new Location(prefix.resolve("share/jupyter"), name);
  }

  /** The place of a distribution that is itself an installed kernel; for any other, the user's. */
  public static Location usualFor(Distribution distribution) {
    Path folder = distribution.folder();
    Path kernels = folder.getParent();
    if (kernels == null || !kernels.endsWith("kernels")) {
      return user(KernelSpec.DEFAULT_NAME);
    }
    return new Location(kernels.resolve(".."), folder.getFileName().toString());
  }

  public Path folder() {
    return jupyterData.resolve("kernels").resolve(name);
  }

  public Path specFile() {
    return folder().resolve("kernel.json");
  }

  public Optional<KernelSpec> spec() throws IOException {
    return KernelSpec.read(specFile());
  }

  /** Whether the distribution is the one installed here. */
  public boolean holds(Distribution distribution) throws IOException {
    return Files.exists(folder()) && Files.isSameFile(folder(), distribution.folder());
  }

  /** The folder for the {@code cortado} command. */
  Path commandFolder() {
    boolean underPrefix =
        jupyterData.endsWith("share/jupyter") && !jupyterData.equals(Platform.jupyterData());
    return underPrefix
        ? jupyterData.resolve("../../bin").normalize()
        : Platform.home().resolve(".local/bin");
  }
}
