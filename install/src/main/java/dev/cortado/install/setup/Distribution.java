package dev.cortado.install.setup;

import dev.cortado.kernel.UserError;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/** A folder with all of Cortado's files: a build, an unpacked archive or an installed kernel. */
public record Distribution(Path folder) {
  private static final List<String> PARTS =
      List.of("bin", "lib", "spark", "labextension", "notebooks", "LICENSE", "logo-svg.svg");

  /** The one that this command runs from, which the launcher names. */
  public static Distribution running() {
    String home = System.getProperty("cortado.home");
    if (home == null) {
      throw new UserError(
          "Start this through the cortado launcher, which says where its files are.");
    }
    return new Distribution(Path.of(home).toAbsolutePath().normalize());
  }

  public static String version() {
    return Objects.requireNonNullElse(
        Distribution.class.getPackage().getImplementationVersion(), "unknown");
  }

  /** The JupyterLab extension. A build that could not get Node.js has none. */
  public Path extension() {
    return folder.resolve("labextension");
  }

  public Path course() {
    return folder.resolve("notebooks");
  }

  /** The command, up to the main class, that runs these jars: as installed, if they are. */
  public List<String> javaCommand() throws IOException {
    Optional<KernelSpec> installed =
        KernelSpec.read(folder.resolve("kernel.json")).filter(KernelSpec::startsJava);
    return installed.isPresent() ? installed.get().launch() : Settings.DEFAULTS.javaCommand(this);
  }

  /** The files, relative to the folder. */
  public List<Path> files() throws IOException {
    List<Path> files = new ArrayList<>();
    for (String part : PARTS) {
      if (Files.exists(folder.resolve(part))) {
        try (Stream<Path> tree = Files.walk(folder.resolve(part))) {
          tree.filter(Files::isRegularFile).map(folder::relativize).sorted().forEach(files::add);
        }
      }
    }
    return files;
  }

  /** Tells builds apart: other libraries by their names, and our own jars by their bytes. */
  String fingerprint() throws IOException {
    CRC32 sum = new CRC32();
    for (Path file : files()) {
      sum.update(file.toString().getBytes(StandardCharsets.UTF_8));
      if (file.getFileName().toString().startsWith("cortado-")) {
        sum.update(Files.readAllBytes(folder.resolve(file)));
      }
    }
    return Long.toHexString(sum.getValue());
  }
}
