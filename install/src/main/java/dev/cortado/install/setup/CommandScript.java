package dev.cortado.install.setup;

import dev.cortado.kernel.Platform;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;

/** The {@code cortado} in a bin folder, which hands over to an installed kernel's launcher. */
record CommandScript(Location location) {
  private static final Charset CHARSET = Charset.forName(System.getProperty("native.encoding"));
  private static final String FILE_NAME = Platform.WINDOWS ? "cortado.cmd" : "cortado";

  Path file() {
    return location.commandFolder().resolve(FILE_NAME);
  }

  /** Writes the script unless another file has its name, and returns the command to use. */
  Path write() throws IOException {
    if (Files.exists(file(), LinkOption.NOFOLLOW_LINKS) && !isOurs()) {
      return launcher();
    }
    Files.createDirectories(location.commandFolder());
    // The JDK of the install is the fallback, for users who have no java on their PATH.
    String script =
        Platform.WINDOWS
            ? "@setlocal\r\n@if not defined JAVA_HOME if exist \"%1$s\" set \"JAVA_HOME=%1$s\"\r\n@%2$s\r\n"
                .formatted(Platform.javaHome(), handOver())
            : "#!/bin/sh\n[ -z \"$JAVA_HOME\" ] && [ -d %1$s ] && export JAVA_HOME=%1$s\n%2$s\n"
                .formatted(quoted(Platform.javaHome()), handOver());
    Files.writeString(file(), script, CHARSET);
    file().toFile().setExecutable(true, false);
    return file();
  }

  void delete() throws IOException {
    if (isOurs()) {
      Files.delete(file());
    }
  }

  private boolean isOurs() throws IOException {
    return Files.isRegularFile(file())
        && new String(Files.readAllBytes(file()), CHARSET).contains(handOver());
  }

  private Path launcher() {
    return location.folder().resolve("bin").resolve(FILE_NAME);
  }

  private String handOver() {
    return Platform.WINDOWS
        ? "\"" + launcher() + "\" %*"
        : "exec " + quoted(launcher()) + " \"$@\"";
  }

  private static String quoted(Path path) {
    return "'" + path.toString().replace("'", "'\\''") + "'";
  }
}
