package dev.cortado.dataframe.internal.base;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Where temporary files go: the kernel's own folder if there is one, which goes when it does. */
public final class Scratch {
  private Scratch() {}

  /** An empty file that only this user can read. */
  public static Path newFile() throws IOException {
    String folder = System.getProperty("cortado.scratch", System.getProperty("java.io.tmpdir"));
    return Files.createTempFile(Path.of(folder), "rows", ".tmp");
  }
}
