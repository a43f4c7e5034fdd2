package dev.cortado.install.setup;

import dev.cortado.kernel.Jars;
import dev.cortado.kernel.Platform;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/**
 * Deletes a kernel's files once the command that runs from them has ended, since Windows deletes no
 * jar that a JVM has open. It runs from a copy of this jar alone.
 */
public final class LateRemoval {
  /** The launcher's script is read again after Java ends. */
  private static final long LAUNCHER_MILLIS = 1000;

  private LateRemoval() {}

  static void start(Path folder) throws IOException {
    Path copy = Files.createTempFile("cortado-uninstall", ".jar");
    Files.copy(Jars.of(LateRemoval.class), copy, StandardCopyOption.REPLACE_EXISTING);
    String java = Platform.javaHome().resolve("bin/java").toString();
    new ProcessBuilder(java, "-cp", copy.toString(), LateRemoval.class.getName(), folder.toString())
        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
        .redirectError(ProcessBuilder.Redirect.DISCARD)
        .start();
  }

  /** Takes the kernel's folder. Standard input ends when the command does. */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    System.in.readAllBytes();
    Thread.sleep(LAUNCHER_MILLIS);
    new InstalledFiles(Path.of(arguments[0])).delete();
  }
}
