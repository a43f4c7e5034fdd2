package dev.cortado.dataframe.internal.base;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Where temporary files go: the kernel's own folder if there is one, which goes when it does. */
public final class Scratch {
  private Scratch() {}

  /** An empty file that only this user can read. */
  public static Path newFile() throws IOException {
    return Files.createTempFile(folder(), "rows", ".tmp");
  }

  /** An empty folder that only this user can read. */
  public static Path newFolder() throws IOException {
    return Files.createTempDirectory(folder(), "spill");
  }

  private static Path folder() {
    return Path.of(System.getProperty("cortado.scratch", System.getProperty("java.io.tmpdir")));
  }
}
