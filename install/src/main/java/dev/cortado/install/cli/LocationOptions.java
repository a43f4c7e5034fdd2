package dev.cortado.install.cli;

import dev.cortado.install.setup.Distribution;
import dev.cortado.install.setup.KernelSpec;
import dev.cortado.install.setup.Location;
import dev.cortado.kernel.Platform;
import dev.cortado.kernel.UserError;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say which install is meant. With none, an installed command means its own. */
final class LocationOptions {
  @Option(names = "--user", description = "In the user's Jupyter folder (the default).")
  boolean user;

  @Option(names = "--sys-prefix", description = "In the active conda or venv environment.")
  boolean sysPrefix;

  @Option(
      names = "--prefix",
      paramLabel = "DIR",
      description = "In DIR/share/jupyter/kernels, with the command in DIR/bin.")
  @Nullable Path prefix;

  @Option(names = "--name", paramLabel = "NAME", description = "The kernel's name (cortado).")
  @Nullable String name;

  Location location() {
    if (Stream.of(user, sysPrefix, prefix != null).filter(given -> given).count() > 1) {
      throw new UserError("Give only one of --user, --sys-prefix and --prefix.");
    }
    String kernel = Objects.requireNonNullElse(name, KernelSpec.DEFAULT_NAME);
    if (user) {
      return Location.user(kernel);
    }
    if (sysPrefix) {
      return Location.under(activeEnvironment(), kernel);
    }
    if (prefix != null) {
      return Location.under(prefix, kernel);
    }
    Location usual = Location.usualFor(Distribution.running());
    return name == null ? usual : new Location(usual.jupyterData(), name);
  }

  private static Path activeEnvironment() {
    return Platform.folderIn("VIRTUAL_ENV")
        .or(() -> Platform.folderIn("CONDA_PREFIX"))
        .orElseThrow(
            () ->
                new UserError(
                    "--sys-prefix needs an active conda or venv environment."
                        + " Activate one, or name its folder with --prefix."));
  }
}
