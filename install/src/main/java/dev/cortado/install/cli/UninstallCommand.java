package dev.cortado.install.cli;

import dev.cortado.install.setup.Installation;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "uninstall", description = "Removes what install put there. Notebooks stay.")
final class UninstallCommand extends Subcommand {
  @Mixin LocationOptions where = new LocationOptions();

  @Override
  public Integer call() throws IOException {
    new Installation(where.location(), out).uninstall();
    return 0;
  }
}
