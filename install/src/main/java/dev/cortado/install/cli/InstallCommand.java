package dev.cortado.install.cli;

import dev.cortado.install.setup.Distribution;
import dev.cortado.install.setup.Installation;
import dev.cortado.install.setup.Settings;
import dev.cortado.kernel.UserError;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "install",
    description =
        "Installs or upgrades the kernel. An earlier --heap, --spark or --spark-home is kept.")
final class InstallCommand extends Subcommand {
  @Mixin LocationOptions where = new LocationOptions();

  @Option(
      names = "--heap",
      paramLabel = "SIZE",
      description =
          "The most memory for a kernel's heap and its native execution together, such as 8g; 'default' is half of the machine's.")
  @Nullable String heap;

  @Option(
      names = "--spark",
      paramLabel = "VERSION",
      description =
          "Fetch this Spark 4 from Maven and run on it; 'default' is the Spark that comes with Cortado.")
  @Nullable String spark;

  @Option(
      names = "--spark-home",
      paramLabel = "DIR",
      description = "Run on the Spark 4 in DIR; 'default' is the Spark that comes with Cortado.")
  @Nullable String sparkHome;

  @Option(
      names = "--no-archive",
      description = "Skip the training run. The install is quick, and kernels start more slowly.")
  boolean noArchive;

  @Override
  public Integer call() throws IOException, InterruptedException {
    Installation installation = new Installation(where.location(), out);
    Settings settings = installation.settings();
    if (heap != null) {
      settings = settings.withHeap(heap);
    }
    if (spark != null && sparkHome != null) {
      throw new UserError("Give only one of --spark and --spark-home.");
    }
    if (spark != null) {
      settings = settings.withSparkVersion(spark);
    }
    if (sparkHome != null) {
      settings = settings.withSparkHome(sparkHome);
    }
    installation.install(Distribution.running(), settings, !noArchive);
    return 0;
  }
}
